package org.kemiri.sampler.internal.approximate;

import java.util.List;
import java.util.function.Supplier;
import org.kemiri.sampler.internal.Streams;
import org.kemiri.sampler.internal.Vectors;

/**
 * Draws from an equal mixture of normals, taken from each in turn, with their log densities under the mixture and the
 * target. A position is computed again from its seed whenever it is needed, so memory does not grow with the dimension.
 * Safe to share between threads.
 */
public final class Proposals {
    private final List<Gaussian> components;
    private final long seed;
    private final double[] logTarget;
    private final double[] logMixture;

    /** @param probes makes one for each thread */
    public Proposals(List<Gaussian> components, int count, long seed, Supplier<Probe> probes, int threads) {
        this.components = components;
        this.seed = seed;
        logTarget = new double[count];
        logMixture = new double[count];
        Workers.map(threads, threads, share -> {
            Probe probe = probes.get();
            for (int i = share; i < count; i += threads) {
                double[] position = noise(i);
                double own = component(i).transform(position);
                logMixture[i] = components.size() == 1 ? own : logMixture(position, componentNumber(i), own);
                logTarget[i] = probe.value(position);
            }
            return share;
        });
    }

    public int size() {
        return logTarget.length;
    }

    /** Counted from 0. */
    public int componentNumber(int proposal) {
        return proposal % components.size();
    }

    public Gaussian component(int proposal) {
        return components.get(componentNumber(proposal));
    }

    public double[] position(int proposal) {
        double[] position = noise(proposal);
        component(proposal).transform(position);
        return position;
    }

    public double logTarget(int proposal) {
        return logTarget[proposal];
    }

    /**
     * The log ratios of the target to the whole mixture. Ratios to each proposal's own component would count a mode once
     * for each component that found it.
     */
    public double[] logRatios() {
        return Vectors.difference(logTarget, logMixture);
    }

    private double[] noise(int proposal) {
        return component(proposal).noise(Streams.of(seed, proposal));
    }

    private double logMixture(double[] position, int known, double knownLogDensity) {
        double[] each = new double[components.size()];
        for (int k = 0; k < each.length; k++) {
            double logDensity = k == known ? knownLogDensity : components.get(k).logDensity(position);
            each[k] = Double.isNaN(logDensity) ? Double.NEGATIVE_INFINITY : logDensity;
        }
        return Vectors.logMeanExp(each);
    }
}
