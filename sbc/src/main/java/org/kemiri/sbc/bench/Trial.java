package org.kemiri.sbc.bench;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.kemiri.sampler.Fit;
import org.kemiri.sampler.Sampling;
import org.kemiri.sampler.Summary;

/**
 * One fit of one model by one sampler.
 *
 * @param gradients every call of the density, warm-up included, counted outside the sampler
 * @param seconds processor time, warm-up included
 * @param ess the least bulk or tail effective sample size among the parameters
 */
public record Trial(
        String model, long seed, long gradients, double seconds, double ess, long divergences, List<Miss> misses) {
    /**
     * How far an estimate fell from the known value, in posterior standard deviations.
     *
     * @param standardError what chance in this fit would explain
     * @param referenceError the same for the known value, which all seeds share
     */
    public record Miss(String statistic, double error, double standardError, double referenceError) {}

    public Trial {
        misses = List.copyOf(misses);
    }

    static Trial run(BenchModel model, Sampling sampling) {
        return run(
                model,
                sampling.seed(),
                () -> sampling.withExecutor(Runnable::run).run(model.target()));
    }

    /** @param fitter works on the caller's thread */
    static Trial run(BenchModel model, long seed, Supplier<Fit> fitter) {
        ThreadMXBean clock = ManagementFactory.getThreadMXBean();
        long start = clock.getCurrentThreadCpuTime();
        Fit fit = fitter.get();
        double seconds = Math.max(1e-6, (clock.getCurrentThreadCpuTime() - start) / 1e9);
        List<Miss> misses = new ArrayList<>();
        for (Summary.Row row : fit.summary().rows()) {
            BenchModel.Moments truth = model.known().get(row.name());
            if (truth != null && truth.sd() > 0) {
                double sd = truth.sd();
                double shared = 1 / Math.sqrt(truth.ess());
                misses.add(new Miss(
                        "mean of " + row.name(), (row.mean() - truth.mean()) / sd, row.mcseMean() / sd, shared));
                misses.add(new Miss("sd of " + row.name(), row.sd() / sd - 1, row.mcseSd() / sd, shared));
            }
        }
        // A chain that never moves has no effective sample size, and is worth a single draw.
        double ess = fit.essPerGradient() * fit.gradients();
        return new Trial(model.name(), seed, fit.gradients(), seconds, ess > 1 ? ess : 1, fit.divergences(), misses);
    }

    public double essPerGradient() {
        return ess / gradients;
    }

    public double essPerSecond() {
        return ess / seconds;
    }
}
