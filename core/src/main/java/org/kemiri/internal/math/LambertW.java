package org.kemiri.internal.math;

/** The two real solutions w of w exp(w) = x. */
public final class LambertW {
    /** 1 / e, and what rounding it to a double leaves over. */
    private static final double INVERSE_E = 0.36787944117144233;

    private static final double INVERSE_E_REST = -1.2428753672788363e-17;

    /** The expansion about the branch point, in sqrt(2 (e x + 1)). */
    private static final double[] BRANCH_SERIES = {-1, 1, -1 / 3.0, 11 / 72.0, -43 / 540.0, 769 / 17280.0, -221 / 8505.0
    };

    private LambertW() {}

    /** The solution that is at least -1. */
    public static double principal(double x) {
        if (x < -0.25) {
            return nearBranchPoint(x, 1);
        }
        if (x == 0 || x == Double.POSITIVE_INFINITY) {
            return x;
        }
        return refine(x, x < 3 ? Math.log1p(x) : Math.log(x / Math.log(x)));
    }

    /** The solution that is at most -1, for negative x. */
    public static double lower(double x) {
        if (x < -0.25) {
            return nearBranchPoint(x, -1);
        }
        double log = Math.log(-x);
        return x == 0 ? log : refine(x, log - Math.log(-log));
    }

    private static double nearBranchPoint(double x, int side) {
        if (x == -INVERSE_E) {
            return -1;
        }
        double p = side * Math.sqrt(2 * Math.E * (x + INVERSE_E + INVERSE_E_REST));
        double w = Elementary.polynomial(BRANCH_SERIES, p);
        return Math.abs(p) < 0.01 ? w : refine(x, w);
    }

    /** Newton's method on w + log(w / x) = 0. */
    private static double refine(double x, double w) {
        for (int i = 0; i < 6; i++) {
            double residual = w < -500 ? w + Math.log(-w) - Math.log(-x) : w + Math.log(w / x);
            w -= residual * w / (1 + w);
        }
        return w;
    }
}
