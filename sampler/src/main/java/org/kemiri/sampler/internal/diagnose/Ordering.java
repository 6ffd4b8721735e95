package org.kemiri.sampler.internal.diagnose;

import java.util.Arrays;

/** Values in rising order, each with the index that it came from. */
public final class Ordering {
    final double[] values;
    final int[] indices;

    private Ordering(double[] values, int[] indices) {
        this.values = values;
        this.indices = indices;
    }

    public Ordering(double[] draws) {
        this(new double[draws.length], new int[draws.length]);
        // The JDK sorts no indices by key. So sort longs that hold a value's high bits above its index, and then
        // settle each run of equal high bits by the low ones.
        int bits = 32 - Integer.numberOfLeadingZeros(draws.length);
        long low = (1L << bits) - 1;
        long[] keys = new long[draws.length];
        for (int i = 0; i < keys.length; i++) {
            keys[i] = (sortable(draws[i]) & ~low) | i;
        }
        Arrays.sort(keys);
        for (int from = 0, to = 0; from < keys.length; from = to) {
            while (to < keys.length && (keys[to] & ~low) == (keys[from] & ~low)) {
                to++;
            }
            if (to - from > 1) {
                for (int i = from; i < to; i++) {
                    keys[i] = (sortable(draws[(int) (keys[i] & low)]) & low) << bits | (keys[i] & low);
                }
                Arrays.sort(keys, from, to);
            }
        }
        for (int i = 0; i < keys.length; i++) {
            indices[i] = (int) (keys[i] & low);
            values[i] = draws[indices[i]];
        }
    }

    private static long sortable(double value) {
        long bits = Double.doubleToLongBits(value);
        return bits ^ (bits >> 63 & Long.MAX_VALUE);
    }

    /** Whether there are values, and none is NaN. */
    boolean isComparable() {
        return values.length > 0 && !Double.isNaN(values[values.length - 1]);
    }

    /** Hyndman and Fan's type 7. */
    public double quantile(double probability) {
        if (!isComparable()) {
            return Double.NaN;
        }
        double position = probability * (values.length - 1);
        double share = position - Math.floor(position);
        double below = values[(int) position];
        double above = values[(int) Math.ceil(position)];
        return below == above ? below : (1 - share) * below + share * above;
    }

    /** The distances from {@code centre} in order, by merging the two sides. */
    Ordering folded(double centre) {
        Ordering folded = new Ordering(new double[values.length], new int[values.length]);
        int left = 0;
        int right = values.length - 1;
        for (int i = right; i >= 0; i--) {
            int farther = centre - values[left] > values[right] - centre ? left++ : right--;
            folded.values[i] = Math.abs(values[farther] - centre);
            folded.indices[i] = indices[farther];
        }
        return folded;
    }
}
