package org.kemiri.internal.data;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The names of an axis's positions. */
public final class Labels {
    /** By characters, but with each run of digits as a number, so that {@code week9} comes before {@code week10}. */
    public static final Comparator<String> ORDER = Labels::compare;

    /** Up to this many labels are found faster by scanning than by building a map. */
    private static final int FEW = 4;

    private Labels() {}

    /** The position of each wanted label, from 0, or -1 if it is absent. */
    public static int[] find(List<String> wanted, List<String> among) {
        Map<String, Integer> places = new HashMap<>();
        for (int i = 0; wanted.size() > FEW && i < among.size(); i++) {
            places.put(among.get(i), i);
        }
        int[] found = new int[wanted.size()];
        for (int i = 0; i < found.length; i++) {
            found[i] = found.length > FEW ? places.getOrDefault(wanted.get(i), -1) : among.indexOf(wanted.get(i));
        }
        return found;
    }

    private static int compare(String a, String b) {
        for (int i = 0; i < Math.min(a.length(), b.length()); i++) {
            boolean startsNumbers = isDigit(a, i) && isDigit(b, i) && !isDigit(a, i - 1);
            int longer = startsNumbers ? digitsFrom(a, i) - digitsFrom(b, i) : 0;
            if (longer != 0 || a.charAt(i) != b.charAt(i)) {
                return longer != 0 ? longer : a.charAt(i) - b.charAt(i);
            }
        }
        return a.length() - b.length();
    }

    private static int digitsFrom(String text, int start) {
        int end = start;
        while (isDigit(text, end)) {
            end++;
        }
        return end - start;
    }

    private static boolean isDigit(String text, int at) {
        return at >= 0 && at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
    }
}
