package org.kemiri.util.internal;

import java.util.Comparator;

/** By characters, but with each run of digits as a number, so that {@code week9} comes before {@code week10}. */
public final class NaturalOrder {
    public static final Comparator<String> ORDER = NaturalOrder::compare;

    private NaturalOrder() {}

    private static int compare(String a, String b) {
        for (int i = 0; i < Math.min(a.length(), b.length()); i++) {
            boolean startsNumbers = Numerals.isDigit(a, i) && Numerals.isDigit(b, i) && !Numerals.isDigit(a, i - 1);
            int longer = startsNumbers ? Numerals.pastDigits(a, i) - Numerals.pastDigits(b, i) : 0;
            if (longer != 0 || a.charAt(i) != b.charAt(i)) {
                return longer != 0 ? longer : a.charAt(i) - b.charAt(i);
            }
        }
        return a.length() - b.length();
    }
}
