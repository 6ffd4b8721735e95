package org.kemiri.io.internal;

import com.fasterxml.jackson.core.io.NumberInput;
import java.util.Locale;
import java.util.OptionalDouble;

/** Numbers as data files spell them. */
public final class Numbers {
    private Numbers() {}

    /** A decimal number, or NaN or infinity by any of their usual names. */
    public static OptionalDouble parse(String text) {
        if (NumberInput.looksLikeValidNumber(text)) {
            return OptionalDouble.of(NumberInput.parseDouble(text, true));
        }
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "nan", "-nan" -> OptionalDouble.of(Double.NaN);
            case "inf", "+inf", "infinity", "+infinity" -> OptionalDouble.of(Double.POSITIVE_INFINITY);
            case "-inf", "-infinity" -> OptionalDouble.of(Double.NEGATIVE_INFINITY);
            default -> OptionalDouble.empty();
        };
    }

    public static boolean isInt(double value) {
        return value == (int) value;
    }
}
