package org.kemiri.sampler.internal.adapt;

/** Steers the log step size towards a target acceptance rate (Hoffman and Gelman 2014, section 3.2). */
final class DualAveraging {
    private final TunerSettings settings;
    private int count;
    private double anchor;
    private double meanShortfall;
    private double logStep;
    private double meanLogStep;

    DualAveraging(TunerSettings settings) {
        this.settings = settings;
        restart(10 * settings.stepSize);
    }

    /** Forgets everything, and leans towards {@code stepSize}. */
    void restart(double stepSize) {
        count = 0;
        anchor = Math.log(stepSize);
        meanShortfall = 0;
    }

    /** Returns the step size to try next. */
    double update(double targetAccept, double acceptStat) {
        count++;
        double root = Math.sqrt(count);
        meanShortfall += (targetAccept - acceptStat - meanShortfall) / (count + settings.t0);
        logStep = Math.max(-460, Math.min(460, anchor - meanShortfall * root / settings.gamma));
        double weight = settings.kappa == 0.75 ? Math.sqrt(root) / count : Math.pow(count, -settings.kappa);
        meanLogStep += weight * (logStep - meanLogStep);
        return Math.exp(logStep);
    }

    double logStep() {
        return logStep;
    }

    /** The step size to sample with: the running average, or {@code fallback} just after a restart. */
    double average(double fallback) {
        return count == 0 ? fallback : Math.exp(meanLogStep);
    }
}
