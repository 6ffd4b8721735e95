package org.kemiri.internal.simd;

import org.kemiri.internal.math.Elementary;

/** The scalar steps of summing log(1 + x) as the log of a product. */
final class Compounding {
    private Compounding() {}

    /** (1 + a)(1 + b) - 1, which keeps the digits of small a and b. */
    static double compound(double a, double b) {
        return a * (b + 1) + b;
    }

    /** Ends a sum of log(1 + x): compounds the elements from {@code done} on, and starts again if that overflows. */
    static double finishSumLog1p(double compounded, double[] x, int done, int n) {
        double all = compounded;
        for (int i = done; i < n; i++) {
            all = compound(all, x[i]);
        }
        if (all <= Double.MAX_VALUE) {
            return Elementary.log1p(all);
        }
        double sum = 0;
        double run = 0;
        for (int i = 0; i < n; i++) {
            double longer = compound(run, x[i]);
            if (longer <= Double.MAX_VALUE) {
                run = longer;
            } else {
                sum += Elementary.log1p(run);
                run = x[i];
            }
        }
        return sum + Elementary.log1p(run);
    }
}
