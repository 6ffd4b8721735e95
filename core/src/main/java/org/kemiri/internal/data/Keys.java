package org.kemiri.internal.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.kemiri.DataException;
import org.kemiri.NdArray;
import org.kemiri.util.internal.Numerals;

/** Integers in an index, which may be keys, such as shop numbers, or positions. */
public final class Keys {
    /** Past this, neighbouring integers are the same double. */
    private static final double LARGEST = 0x1p53;

    /** Every integer of this many characters is an int. */
    private static final int POSITION_DIGITS = 9;

    private Keys() {}

    /** Each distinct integer as a label, in increasing order. */
    static NdArray asLabels(String name, NdArray column) {
        double[] codes = column.toDoubles();
        double[] keys = codes.clone();
        Arrays.sort(keys);
        List<String> labels = new ArrayList<>();
        for (double key : keys) {
            if (!Double.isNaN(key) && (labels.isEmpty() || key != keys[labels.size() - 1])) {
                if (key != Math.rint(key) || Math.abs(key) >= LARGEST) {
                    throw new DataException(
                            name + " holds " + key + ", but a key must be text or an integer below 2^53");
                }
                keys[labels.size()] = key + 0.0;
                labels.add(Long.toString((long) key));
            }
        }
        for (int i = 0; i < codes.length; i++) {
            codes[i] =
                    Double.isNaN(codes[i]) ? codes[i] : Arrays.binarySearch(keys, 0, labels.size(), codes[i] + 0.0) + 1;
        }
        return NdArray.of(column.sizes(), codes, true).withLabels(labels);
    }

    /** Whether the labels are all integers, in no order of the user's, and so can also be read as positions. */
    public static boolean couldBePositions(NdArray index) {
        for (String label : index.labels()) {
            if (label.length() > POSITION_DIGITS || !Numerals.isInteger(label)) {
                return false;
            }
        }
        return index.order().isEmpty();
    }

    /** The integers that the labels spell. */
    public static NdArray asPositions(NdArray index) {
        if (index.labels().isEmpty()) {
            return index;
        }
        double[] positions = index.toDoubles();
        for (int i = 0; i < positions.length; i++) {
            positions[i] = Double.isNaN(positions[i])
                    ? Double.NaN
                    : Integer.parseInt(index.labels().get((int) positions[i] - 1));
        }
        return NdArray.of(index.sizes(), positions, true);
    }

    /** Whether the labels are 1, 2, 3, ..., and so say no more than their positions. */
    static boolean countFromOne(List<String> labels) {
        for (int i = 0; i < labels.size(); i++) {
            if (!labels.get(i).equals(Integer.toString(i + 1))) {
                return false;
            }
        }
        return true;
    }

    /** The positions, from 1, that an index holds, as far as {@code last}. */
    static BitSet used(NdArray index, int last) {
        BitSet used = new BitSet();
        for (int i = 0; i < index.length(); i++) {
            if (index.get(i) >= 1 && index.get(i) <= last) {
                used.set((int) index.get(i));
            }
        }
        return used;
    }
}
