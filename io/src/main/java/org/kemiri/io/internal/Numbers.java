package org.kemiri.io.internal;

import com.fasterxml.jackson.core.io.NumberInput;
import java.util.OptionalDouble;
import org.kemiri.util.internal.Numerals;

/** Numbers as data files spell them. */
public final class Numbers {
    private Numbers() {}

    /** A decimal number, or NaN or infinity by any of their usual names. */
    public static OptionalDouble parse(String text) {
        return Numerals.parse(text, Numbers::ofDecimal);
    }

    /** The value of a well-formed decimal, sooner than the JDK gives it. */
    public static double ofDecimal(String text) {
        return NumberInput.parseDouble(text, true);
    }

    public static boolean isInt(double value) {
        return value == (int) value;
    }
}
