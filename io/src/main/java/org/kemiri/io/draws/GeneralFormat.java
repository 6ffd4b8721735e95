package org.kemiri.io.draws;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.stream.DoubleStream;

/** C's {@code %g}, in which CmdStan writes every number. Java's own keeps trailing zeros and is far slower. */
public final class GeneralFormat {
    /** The powers of ten that a double holds exactly. */
    private static final double[] POWERS =
            DoubleStream.iterate(1, power -> power * 10).limit(23).toArray();

    /** With more digits than this, the rounding error of one product would too often decide the last. */
    private static final int MAX_FAST_DIGITS = 12;

    private GeneralFormat() {}

    public static String format(double value, int digits) {
        return append(new StringBuilder(), value, digits).toString();
    }

    /** @param digits significant digits, at most 18; as in C, 0 means 1 */
    static StringBuilder append(StringBuilder out, double value, int digits) {
        if (Double.isNaN(value)) {
            return out.append("nan");
        }
        if (Double.doubleToRawLongBits(value) < 0) {
            out.append('-');
        }
        double magnitude = Math.abs(value);
        if (magnitude == 0 || magnitude == Double.POSITIVE_INFINITY) {
            return out.append(magnitude == 0 ? "0" : "inf");
        }
        int precision = Math.max(1, digits);
        // 1233 / 4096 is log10(2), so the leading digit lies at this power of ten or the next.
        int shift = precision - 1 - (Math.getExponent(magnitude) * 1233 >> 12);
        if (precision <= MAX_FAST_DIGITS && Math.abs(shift) < POWERS.length - 1) {
            double scaled = scale(magnitude, shift);
            if (scaled >= POWERS[precision]) {
                scaled = scale(magnitude, --shift);
            }
            double rounded = Math.rint(scaled);
            if (Math.abs(scaled - rounded) < 0.499) {
                return layOut(out, (long) rounded, shift, precision);
            }
        }
        BigDecimal exact = new BigDecimal(magnitude).round(new MathContext(precision, RoundingMode.HALF_EVEN));
        return layOut(out, exact.unscaledValue().longValueExact(), exact.scale(), precision);
    }

    private static double scale(double value, int shift) {
        return shift >= 0 ? value * POWERS[shift] : value / POWERS[-shift];
    }

    /** Writes {@code significand / 10^shift}. */
    private static StringBuilder layOut(StringBuilder out, long significand, int shift, int precision) {
        int start = out.length();
        out.append(significand);
        int exponent = out.length() - start - 1 - shift;
        int end = out.length();
        while (out.charAt(end - 1) == '0') {
            end--;
        }
        out.setLength(end);
        boolean scientific = exponent < -4 || exponent >= precision;
        int point = start + 1 + (scientific ? 0 : exponent);
        if (point <= start) {
            out.insert(start, "0.000", 0, 1 - exponent);
        } else if (point < end) {
            out.insert(point, '.');
        } else {
            out.append("0".repeat(point - end));
        }
        if (scientific) {
            out.append(exponent < 0 ? "e-" : "e+")
                    .append(Math.abs(exponent) < 10 ? "0" : "")
                    .append(Math.abs(exponent));
        }
        return out;
    }
}
