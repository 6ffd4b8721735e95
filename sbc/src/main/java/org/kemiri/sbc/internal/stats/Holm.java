package org.kemiri.sbc.internal.stats;

import java.util.Arrays;

/** Holm's step-down adjustment, which holds the family-wise error rate however the tests depend on each other. */
public final class Holm {
    private Holm() {}

    /** The adjusted p-values, in the order given. */
    public static double[] adjust(double[] pValues) {
        Integer[] order = new Integer[pValues.length];
        Arrays.setAll(order, i -> i);
        Arrays.sort(order, (a, b) -> Double.compare(pValues[a], pValues[b]));
        double[] adjusted = new double[pValues.length];
        double floor = 0;
        for (int i = 0; i < order.length; i++) {
            floor = Math.max(floor, Math.min(1, (order.length - i) * pValues[order[i]]));
            adjusted[order[i]] = floor;
        }
        return adjusted;
    }
}
