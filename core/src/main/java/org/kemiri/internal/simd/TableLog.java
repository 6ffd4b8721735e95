package org.kemiri.internal.simd;

import org.kemiri.internal.math.Elementary;

/**
 * The logarithm of a finite number that is well above 1, within 2 ulp. A short loop's gradient waits for one, and this
 * comes sooner than {@link Math#log}, which is a call.
 */
final class TableLog {
    static final double LEAST = 3;

    private static final int INDEX_BITS = 8;
    private static final int PARTS = 1 << INDEX_BITS;
    private static final long MANTISSA = (1L << 52) - 1;

    // For the middle of each part of [1, 2), its rounded reciprocal and minus the logarithm of that.
    private static final double[] RECIPROCALS = new double[PARTS];
    private static final double[] LOGS = new double[PARTS];

    static {
        for (int part = 0; part < PARTS; part++) {
            RECIPROCALS[part] = PARTS / (PARTS + part + 0.5);
            LOGS[part] = -Math.log(RECIPROCALS[part]);
        }
    }

    private TableLog() {}

    static double of(double x) {
        long bits = Double.doubleToRawLongBits(x);
        int part = (int) (bits >>> (52 - INDEX_BITS)) & (PARTS - 1);
        double r = Double.longBitsToDouble((bits & MANTISSA) | Transcendentals.UNIT_BIAS) * RECIPROCALS[part] - 1;
        double square = r * r;
        // With |r| under 2^-9, these terms of log(1 + r) leave 1e-17.
        double series = r + square * ((r * (1.0 / 3) - 0.5) + square * (r * 0.2 - 0.25));
        return ((int) (bits >>> 52) - 1023) * Elementary.LOG_TWO + (LOGS[part] + series);
    }
}
