package org.kemiri.sbc.internal.report;

import static org.kemiri.util.internal.Decimals.fixed;
import static org.kemiri.util.internal.Decimals.significant;

import java.util.Collection;
import java.util.List;
import org.kemiri.sbc.Estimate;

/** Numbers and lists as reports print them, whatever the locale. */
public final class Figures {
    private static final int MOST_NAMES = 8;

    private Figures() {}

    /** A positive number given by its log, which may lie beyond the range of a double. */
    public static String fromLog(double log, int digits) {
        if (Math.abs(log) < 700 || !Double.isFinite(log)) return significant(Math.exp(log), digits);
        return "10^" + significant(Math.rint(log / Math.log(10)), 7);
    }

    public static String percent(double share) {
        return fixed(100 * share, 0) + "%";
    }

    public static String probability(double p) {
        return p < 0.001 ? "<0.001" : p > 0.999 && p < 1 ? ">0.999" : fixed(p, 3);
    }

    public static String interval(Estimate estimate) {
        return fixed(estimate.value(), 2) + " [" + fixed(estimate.lower(), 2) + ", " + fixed(estimate.upper(), 2) + "]";
    }

    /** The first few names, and how many are left out. */
    public static String names(Collection<String> names) {
        return names(List.copyOf(names), MOST_NAMES);
    }

    public static String names(List<String> names, int most) {
        if (names.size() <= most) return String.join(", ", names);
        return String.join(", ", names.subList(0, most)) + " and " + (names.size() - most) + " more";
    }
}
