package org.kemiri.util.internal;

import java.util.Locale;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;

/** What counts as a number in data. */
public final class Numerals {
    private Numerals() {}

    /**
     * A decimal number, or NaN or infinity by any of their usual names.
     *
     * @param converter gives the value of a well-formed decimal
     */
    public static OptionalDouble parse(String text, ToDoubleFunction<String> converter) {
        if (isDecimal(text)) {
            return OptionalDouble.of(converter.applyAsDouble(text));
        }
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "nan", "-nan" -> OptionalDouble.of(Double.NaN);
            case "inf", "+inf", "infinity", "+infinity" -> OptionalDouble.of(Double.POSITIVE_INFINITY);
            case "-inf", "-infinity" -> OptionalDouble.of(Double.NEGATIVE_INFINITY);
            default -> OptionalDouble.empty();
        };
    }

    /** Whether the text is digits, perhaps after a minus sign. */
    public static boolean isInteger(String text) {
        int start = text.startsWith("-") ? 1 : 0;
        return start < text.length() && pastDigits(text, start) == text.length();
    }

    private static boolean isDecimal(String text) {
        int start = pastSign(text, 0);
        int end = pastDigits(text, start);
        boolean hasPoint = text.startsWith(".", end);
        end = hasPoint ? pastDigits(text, end + 1) : end;
        if (end - start == (hasPoint ? 1 : 0)) {
            return false;
        } else if (text.startsWith("e", end) || text.startsWith("E", end)) {
            int exponent = pastSign(text, end + 1);
            return exponent < text.length() && pastDigits(text, exponent) == text.length();
        }
        return end == text.length();
    }

    private static int pastSign(String text, int at) {
        return text.startsWith("-", at) || text.startsWith("+", at) ? at + 1 : at;
    }

    public static int pastDigits(String text, int start) {
        int end = start;
        while (isDigit(text, end)) {
            end++;
        }
        return end;
    }

    public static boolean isDigit(String text, int at) {
        return at >= 0 && at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
    }
}
