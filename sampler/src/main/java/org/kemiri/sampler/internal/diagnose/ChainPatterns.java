package org.kemiri.sampler.internal.diagnose;

import java.nio.DoubleBuffer;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Finds chains that repeat another, and chains that stand still. It takes a column at a time and keeps none. */
public final class ChainPatterns {
    /** Even coin tosses agree on so many changes by chance for only one pair of chains in a billion. */
    private static final int TELLING_CHANGES = 30;

    /** A chain stands still if it covers under this share of another's range, or moves in under 1% of its draws. */
    private static final double NO_RANGE = 1e-6;

    private final int chains;
    private final int drawsPerChain;
    private final SortedMap<Integer, Integer> originals = new TreeMap<>();
    private final BitSet moved = new BitSet();
    private boolean sawState;

    public ChainPatterns(int chains, int drawsPerChain) {
        this.chains = chains;
        this.drawsPerChain = drawsPerChain;
    }

    /**
     * @param column draws that are not all the same, chain after chain
     * @param state whether they change only when the chain moves, unlike a random generated quantity
     */
    public void add(double[] column, boolean state) {
        Map<DoubleBuffer, Integer> seen = new HashMap<>();
        int[] changes = new int[chains];
        double[] ranges = new double[chains];
        double widest = 0;
        for (int chain = 0; chain < chains; chain++) {
            int first = chain * drawsPerChain;
            double least = column[first], greatest = least;
            for (int i = first + 1; i < first + drawsPerChain; i++) {
                changes[chain] += column[i] != column[i - 1] ? 1 : 0;
                least = Math.min(least, column[i]);
                greatest = Math.max(greatest, column[i]);
            }
            ranges[chain] = greatest - least;
            widest = Double.isFinite(ranges[chain]) ? Math.max(widest, ranges[chain]) : widest;
            Integer original = seen.putIfAbsent(DoubleBuffer.wrap(column, first, drawsPerChain), chain);
            if (original != null && changes[chain] >= TELLING_CHANGES) {
                originals.putIfAbsent(chain + 1, original + 1);
            }
        }
        sawState |= state;
        for (int chain = 0; state && chain < chains; chain++) {
            if (changes[chain] > drawsPerChain / 100 && ranges[chain] > NO_RANGE * widest) {
                moved.set(chain);
            }
        }
    }

    /** For each chain that repeats an earlier one, that chain. Both count from 1. */
    public SortedMap<Integer, Integer> copies() {
        return originals;
    }

    /** Counted from 1. */
    public List<Integer> frozen() {
        return IntStream.rangeClosed(1, sawState ? chains : 0)
                .filter(chain -> !moved.get(chain - 1))
                .boxed()
                .toList();
    }
}
