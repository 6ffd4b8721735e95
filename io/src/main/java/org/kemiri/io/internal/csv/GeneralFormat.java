package org.kemiri.io.internal.csv;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;

/**
 * C's {@code %g}, in which CmdStan writes every number. Java's own keeps trailing zeros. It writes straight into bytes,
 * since making a string of each number takes longer than sampling a wide model.
 */
public final class GeneralFormat {
    /** As many digits as it takes to read the same double back. */
    public static final int EXACT = Integer.MAX_VALUE;

    /** The most bytes that writing one number touches. */
    static final int LONGEST = 32;

    /** With more digits than this, the rounding error of one product would too often decide the last. */
    private static final int MAX_FAST_DIGITS = 12;

    /** The greatest power of ten that a double holds exactly. */
    private static final int MAX_EXACT_POWER = 22;

    private static final int ENOUGH_DIGITS = 17;
    private static final long HIDDEN_BIT = 1L << 52;
    private static final byte[] LEADING_ZEROS = {'0', '.', '0', '0', '0'};
    private static final long[] FIVES = new long[27];

    static {
        FIVES[0] = 1;
        for (int i = 1; i < FIVES.length; i++) {
            FIVES[i] = 5 * FIVES[i - 1];
        }
    }

    private GeneralFormat() {}

    public static String format(double value, int digits) {
        byte[] text = new byte[LONGEST];
        return new String(text, 0, write(text, 0, value, digits), StandardCharsets.US_ASCII);
    }

    /**
     * Returns where the number ends.
     *
     * @param digits significant digits, at most 18, or {@link #EXACT}; as in C, 0 means 1
     */
    static int write(byte[] out, int at, double value, int digits) {
        if (Double.isNaN(value)) {
            return word(out, at, "nan");
        }
        // Signs are unpredictable, so this one is always written, and then kept or not without a branch.
        out[at] = '-';
        int start = at + (int) (Double.doubleToRawLongBits(value) >>> 63);
        double magnitude = Math.abs(value);
        if (magnitude == 0 || magnitude == Double.POSITIVE_INFINITY) {
            return word(out, start, magnitude == 0 ? "0" : "inf");
        }
        return digits == EXACT ? exact(out, start, magnitude) : rounded(out, start, magnitude, Math.max(1, digits));
    }

    private static int word(byte[] out, int at, String word) {
        for (int i = 0; i < word.length(); i++) {
            out[at + i] = (byte) word.charAt(i);
        }
        return at + word.length();
    }

    /** The power of ten that leaves {@code digits} digits before the point, or one more. 1233 / 4096 is log10(2). */
    private static int shiftFor(double magnitude, int digits) {
        return digits - 1 - (Math.getExponent(magnitude) * 1233 >> 12);
    }

    private static int rounded(byte[] out, int at, double magnitude, int precision) {
        int shift = shiftFor(magnitude, precision);
        if (precision <= MAX_FAST_DIGITS && Math.abs(shift) < MAX_EXACT_POWER) {
            double scaled = scale(magnitude, shift);
            if (scaled >= powerOfTen(precision)) {
                scaled = scale(magnitude, --shift);
            }
            double rounded = Math.rint(scaled);
            if (Math.abs(scaled - rounded) < 0.499) {
                return layOut(out, at, (long) rounded, shift, precision);
            }
        }
        BigDecimal exact = new BigDecimal(magnitude).round(new MathContext(precision, RoundingMode.HALF_EVEN));
        return layOut(out, at, exact.unscaledValue().longValueExact(), exact.scale(), precision);
    }

    private static double scale(double value, int shift) {
        return shift >= 0 ? value * powerOfTen(shift) : value / powerOfTen(-shift);
    }

    private static double powerOfTen(int exponent) {
        return (double) FIVES[exponent] * (1L << exponent);
    }

    /**
     * From about 1e-10 to 1e15, the value times 10^shift is a 128-bit integer with {@code point} binary places. The whole
     * numbers that lie within half an ulp of it, from 1 to 23 of them, all read back alike, and the roundest is written.
     */
    private static int exact(byte[] out, int at, double magnitude) {
        int shift = shiftFor(magnitude, ENOUGH_DIGITS);
        int point = 52 - Math.getExponent(magnitude) - shift;
        if (shift >= FIVES.length || point < 1) {
            BigDecimal shortest = new BigDecimal(NumberOutput.toString(magnitude, true));
            return layOut(out, at, shortest.unscaledValue().longValueExact(), shortest.scale(), ENOUGH_DIGITS);
        }
        long mantissa = (Double.doubleToRawLongBits(magnitude) & (HIDDEN_BIT - 1)) | HIDDEN_BIT;
        long ulp = FIVES[shift];
        long low = mantissa * ulp;
        long whole = (Math.multiplyHigh(mantissa, ulp) << -point) | (low >>> point);
        long places = (1L << point) - 1;
        long fraction = low & places;
        // The double below a power of two is twice as near.
        long reach = ulp >> (mantissa == HIDDEN_BIT ? 2 : 1);
        long least = whole + ((fraction - reach + places) >> point);
        long greatest = whole + ((fraction + reach) >> point);
        long nearest = whole + (fraction >> (point - 1));
        long chosen = ifWithin((whole + 5) / 10 * 10, least, greatest, nearest);
        return layOut(out, at, ifWithin(greatest / 100 * 100, least, greatest, chosen), shift, ENOUGH_DIGITS);
    }

    private static long ifWithin(long candidate, long least, long greatest, long otherwise) {
        long outside = ((candidate - least) | (greatest - candidate)) >> 63;
        return candidate + (outside & (otherwise - candidate));
    }

    /** Writes {@code significand / 10^shift}. */
    private static int layOut(byte[] out, int at, long significand, int shift, int precision) {
        // The digits go one byte on, which leaves room for a point.
        int end = NumberOutput.outputLong(significand, out, at + 1);
        int exponent = end - at - 2 - shift;
        while (out[end - 1] == '0') {
            end--;
        }
        if (exponent < -4 || exponent >= precision) {
            end = word(out, withPoint(out, at, end, 1), exponent < 0 ? "e-" : "e+");
            return NumberOutput.outputInt(Math.abs(exponent), out, word(out, end, Math.abs(exponent) < 10 ? "0" : ""));
        } else if (exponent >= 0) {
            return withPoint(out, at, end, exponent + 1);
        }
        System.arraycopy(out, at + 1, out, at + 1 - exponent, end - at - 1);
        System.arraycopy(LEADING_ZEROS, 0, out, at, 1 - exponent);
        return end - exponent;
    }

    /** Moves the first {@code whole} digits back one byte, padded with zeros, and puts a point before any others. */
    private static int withPoint(byte[] out, int at, int end, int whole) {
        for (int i = at; i < at + whole; i++) {
            out[i] = i + 1 < end ? out[i + 1] : (byte) '0';
        }
        out[at + whole] = '.';
        return end > at + whole + 1 ? end : at + whole;
    }
}
