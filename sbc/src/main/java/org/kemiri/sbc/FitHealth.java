package org.kemiri.sbc;

import java.util.Locale;

/**
 * How one simulation's fit went.
 *
 * @param thin iterations per kept draw
 * @param ess the least effective sample size, before thinning, of any coordinate's median and 5% tails
 * @param divergences after warm-up
 * @param gradients including warm-up
 * @param failure why there are no draws; empty unless the fit failed
 */
public record FitHealth(Status status, int thin, double ess, int divergences, long gradients, String failure) {
    /** The worst thing that happened to a fit. */
    public enum Status {
        HEALTHY,
        /** More than a stray share of its iterations diverged. */
        DIVERGENT,
        /** It has too few effective draws for its ranks to be uniform. */
        POORLY_MIXED,
        /** The true values lie at a mode of the posterior that it never visited. */
        MISSED_MODE,
        /** It has no draws, and so no ranks. */
        FAILED;

        /** The name used in reports. */
        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    /** The same fit, judged otherwise. */
    public FitHealth withStatus(Status other) {
        return new FitHealth(other, thin, ess, divergences, gradients, failure);
    }

    /** A fit that gave no draws. */
    public static FitHealth failed(String reason) {
        return new FitHealth(Status.FAILED, 0, 0, 0, 0, reason);
    }
}
