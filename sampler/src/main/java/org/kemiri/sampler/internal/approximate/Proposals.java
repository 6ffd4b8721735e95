package org.kemiri.sampler.internal.approximate;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.kemiri.sampler.internal.Streams;
import org.kemiri.sampler.internal.Vectors;

/**
 * Draws from an equal mixture of normals, taken from each in turn, with their log densities under the mixture and the
 * target. A position is computed again from its seed whenever it is needed, so memory does not grow with the dimension.
 * Safe to share between threads.
 */
public final class Proposals {
    /** So many of one component are made together. */
    private static final int BATCH = 8;

    private final List<Gaussian> components;
    private final long seed;
    private final double[] logTarget;
    private final double[] logComponent;
    private final double[] logMixture;

    /** @param densities makes one for each thread */
    public Proposals(List<Gaussian> components, int count, long seed, Supplier<ThreadDensity> densities, int threads) {
        this.components = components;
        this.seed = seed;
        logTarget = new double[count];
        logComponent = new double[count];
        logMixture = new double[count];
        int kinds = components.size();
        Workers.map(threads, threads, share -> {
            ThreadDensity density = densities.get();
            for (long batch = share; batch / kinds * kinds * BATCH < count; batch += threads) {
                long first = batch / kinds * kinds * BATCH + batch % kinds;
                weigh(
                        LongStream.iterate(first, i -> i < count, i -> i + kinds)
                                .limit(BATCH)
                                .mapToInt(Math::toIntExact)
                                .toArray(),
                        (int) (batch % kinds),
                        density);
            }
            return share;
        });
    }

    private void weigh(int[] batch, int own, ThreadDensity density) {
        double[][] positions = new double[batch.length][];
        for (int i = 0; i < batch.length; i++) {
            positions[i] = noise(batch[i]);
        }
        double[] ownLogDensities = components.get(own).transform(positions);
        double[][] logDensities = new double[components.size()][];
        for (int k = 0; k < logDensities.length; k++) {
            logDensities[k] = k == own ? ownLogDensities : components.get(k).logDensities(positions);
        }
        double[] each = new double[components.size()];
        for (int i = 0; i < batch.length; i++) {
            for (int k = 0; k < each.length; k++) {
                each[k] = Double.isNaN(logDensities[k][i]) ? Double.NEGATIVE_INFINITY : logDensities[k][i];
            }
            logComponent[batch[i]] = ownLogDensities[i];
            logMixture[batch[i]] = Vectors.logMeanExp(each);
            logTarget[batch[i]] = density.value(positions[i]);
        }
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

    /** The log density of the normal that it came from. */
    public double logComponent(int proposal) {
        return logComponent[proposal];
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
}
