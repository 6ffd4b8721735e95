package org.kemiri.sampler.internal.diagnose;

import java.util.Arrays;
import org.kemiri.util.internal.Quantiles;

/** Values in rising order, each with the index that it came from. */
public final class Ordering {
    private static final long LOW_HALF = 0xFFFFFFFFL;

    public final double[] values;
    public final int[] indices;

    private Ordering(double[] values, int[] indices) {
        this.values = values;
        this.indices = indices;
    }

    public Ordering(double[] draws) {
        this(new double[draws.length], new int[draws.length]);
        // The JDK sorts no indices by key. So sort longs that hold a value's high bits above its index, and then
        // settle each run of equal high bits by the low ones.
        long[] keys = sortedByHighHalf(keys(draws));
        settleRuns(keys, draws);
        for (int i = 0; i < keys.length; i++) {
            indices[i] = (int) keys[i];
            values[i] = draws[indices[i]];
        }
    }

    private static long[] keys(double[] draws) {
        long[] keys = new long[draws.length];
        for (int i = 0; i < keys.length; i++) {
            keys[i] = (sortable(draws[i]) & ~LOW_HALF) | i;
        }
        return keys;
    }

    private static void settleRuns(long[] keys, double[] draws) {
        for (int from = 0, to = 0; from < keys.length; from = to) {
            while (to < keys.length && keys[to] >> 32 == keys[from] >> 32) {
                to++;
            }
            boolean inOrder = true;
            for (int i = from; i < to && to - from > 1; i++) {
                keys[i] = (sortable(draws[(int) keys[i]]) << 32 ^ Long.MIN_VALUE) | (keys[i] & LOW_HALF);
                inOrder &= i == from || keys[i - 1] < keys[i];
            }
            // Most runs are a draw that the sampler repeated.
            if (!inOrder) {
                Arrays.sort(keys, from, to);
            }
        }
    }

    /** A radix sort, since comparison sorts spend most of a summary's time on mispredicted branches. */
    private static long[] sortedByHighHalf(long[] unsorted) {
        long[] keys = unsorted;
        long[] spare = new long[keys.length];
        for (int shift = 32; shift < 64; shift += 8) {
            distribute(keys, spare, shift);
            long[] sorted = spare;
            spare = keys;
            keys = sorted;
        }
        return keys;
    }

    private static void distribute(long[] from, long[] to, int shift) {
        int[] starts = new int[257];
        for (long key : from) {
            starts[digit(key, shift) + 1]++;
        }
        for (int digit = 0; digit < 256; digit++) {
            starts[digit + 1] += starts[digit];
        }
        for (long key : from) {
            to[starts[digit(key, shift)]++] = key;
        }
    }

    private static int digit(long key, int shift) {
        return (int) ((key ^ Long.MIN_VALUE) >>> shift) & 0xFF;
    }

    private static long sortable(double value) {
        long bits = Double.doubleToLongBits(value);
        return bits ^ (bits >> 63 & Long.MAX_VALUE);
    }

    public double quantile(double probability) {
        return Quantiles.ofSorted(values, probability);
    }

    /** The distances from {@code centre} in order, by merging the two sides. */
    public Ordering folded(double centre) {
        Ordering folded = new Ordering(new double[values.length], new int[values.length]);
        int left = 0;
        int right = values.length - 1;
        for (int i = right; i >= 0; i--) {
            // Arithmetic, since a branch would be a coin toss.
            int fromLeft = centre - values[left] > values[right] - centre ? 1 : 0;
            int farther = right + fromLeft * (left - right);
            left += fromLeft;
            right += fromLeft - 1;
            folded.values[i] = Math.abs(values[farther] - centre);
            folded.indices[i] = indices[farther];
        }
        return folded;
    }
}
