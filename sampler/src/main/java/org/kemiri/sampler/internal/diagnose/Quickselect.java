package org.kemiri.sampler.internal.diagnose;

/** Quickselect that does not branch on the values: mispredicted branches are most of a library selection's time. */
public final class Quickselect {
    private Quickselect() {}

    /**
     * Rearranges {@code values[from, to)} so that {@code place} holds what it would after sorting, with nothing greater
     * before it and nothing less after it, and returns that value. With a NaN among them, the order is undefined.
     */
    public static double select(double[] values, int from, int to, int place) {
        for (long scramble = 1; to - from > 1; ) {
            // Pivots from scrambled places keep the time linear on a chain that drifts.
            scramble = scramble * 6364136223846793005L + 1442695040888963407L;
            double pivot = values[from + (int) ((scramble >>> 32) * (to - from) >>> 32)];
            int split = gatherBelow(values, from, to, pivot);
            if (split == from) {
                split = gatherBelow(values, from, to, Math.nextUp(pivot));
                if (split > place || split == from) {
                    break;
                }
            }
            if (split > place) {
                to = split;
            } else {
                from = split;
            }
        }
        return values[place];
    }

    /** Moves the values below {@code limit} to the front, and returns where they end. */
    private static int gatherBelow(double[] values, int from, int to, double limit) {
        int split = from;
        for (int i = from; i < to; i++) {
            double value = values[i];
            values[i] = values[split];
            values[split] = value;
            split += value < limit ? 1 : 0;
        }
        return split;
    }
}
