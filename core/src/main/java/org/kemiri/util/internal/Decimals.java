package org.kemiri.util.internal;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Numbers as people read them in summaries, reports and messages, whatever the locale. Halves round away from zero. */
public final class Decimals {
    /** A number with more digits than this before its point gets an exponent, unless they are all significant. */
    private static final int MOST_WHOLE_DIGITS = 7;

    /** From here on, places after the point are only clutter. */
    private static final double LARGEST_FIXED = 1e9;

    private Decimals() {}

    /** At most so many significant digits. */
    public static String significant(double x, int digits) {
        return Double.isFinite(x)
                ? text(BigDecimal.valueOf(x).round(new MathContext(digits)).stripTrailingZeros(), digits)
                : word(x);
    }

    /** Likewise, but zeros that come from rounding stay, so that an estimate shows its precision. */
    public static String estimate(double x, int digits) {
        return Double.isFinite(x) ? text(new BigDecimal(x, new MathContext(digits)), digits) : word(x);
    }

    /** So many places after the point. */
    public static String fixed(double x, int places) {
        return Math.abs(x) < LARGEST_FIXED
                ? BigDecimal.valueOf(x).setScale(places, RoundingMode.HALF_UP).toPlainString()
                : significant(x, 3);
    }

    private static String text(BigDecimal rounded, int digits) {
        int exponent = rounded.precision() - rounded.scale() - 1;
        return exponent >= -4 && exponent < Math.max(digits, MOST_WHOLE_DIGITS)
                ? rounded.toPlainString()
                : rounded.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
    }

    private static String word(double x) {
        return Double.isNaN(x) ? "NaN" : x > 0 ? "inf" : "-inf";
    }
}
