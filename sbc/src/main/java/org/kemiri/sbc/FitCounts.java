package org.kemiri.sbc;

import java.util.List;

/**
 * How the fits of a run went. Each fit is counted under one {@link FitHealth.Status}.
 *
 * @param ungenerated those of the failed ones in which the generator gave no data
 * @param crashed those of the failed ones in which the model met a bad index, a wrong size or {@code fatal_error}
 * @param refused those of the failed ones in which the model refused an independent generator's data
 * @param withDivergences fits with any divergence at all
 * @param rejections data sets turned down by the rejection rule
 * @param failures the first few failed simulations, and the first of each of those kinds
 */
public record FitCounts(
        int healthy,
        int divergent,
        int poorlyMixed,
        int missedMode,
        int failed,
        int ungenerated,
        int crashed,
        int refused,
        int withDivergences,
        long rejections,
        long gradients,
        List<Simulation> failures) {
    /** Beyond these shares, uniform ranks say too little about the model. */
    private static final double MOST_FAILED = 0.05;

    private static final double MOST_UNHEALTHY = 0.15;
    private static final double MOST_UNGENERATED = 0.01;

    public FitCounts {
        failures = List.copyOf(failures);
    }

    /** The number of fits, healthy or not. */
    public int total() {
        return healthy + unhealthy();
    }

    /** The fits that diverged, mixed poorly, missed a mode or failed. */
    public int unhealthy() {
        return divergent + poorlyMixed + missedMode + failed;
    }

    /** Whether over half of the fits have a divergence. */
    public boolean mostDiverge() {
        return 2L * withDivergences > total();
    }

    /** Whether the generator failed in at most 1%. Its failures skew the prior, and so even a right model's ranks. */
    public boolean coversPrior() {
        return ungenerated <= MOST_UNGENERATED * total();
    }

    /** Whether there are fits, at most 5% of them failed, and at most 15% are unhealthy in any way. */
    public boolean areReliable() {
        return healthy > 0 && failed <= MOST_FAILED * total() && unhealthy() <= MOST_UNHEALTHY * total();
    }
}
