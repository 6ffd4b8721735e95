package org.kemiri.internal.ir;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.kemiri.ModelException;

/** The run-time storage of a buffer variable. Its array only grows, and always has room for one element. */
public final class Buffer {
    private static final int RECORD_LIMIT = 100_000_000;
    private static final double[] NO_REALS = {};
    private static final int[] NO_INTS = {};

    public double[] reals;
    public int[] ints;
    public int length;
    private final Type type;
    private volatile Buffer @Nullable [] blocks;

    public Buffer(Type type) {
        this.type = type;
        reals = type == Type.REAL ? new double[1] : NO_REALS;
        ints = type == Type.INT ? new int[1] : NO_INTS;
    }

    public Type type() {
        return type;
    }

    /** Sets the length. Elements that were there stay; new ones hold anything. */
    public Buffer resize(int newLength) {
        if (newLength > capacity()) {
            reserve(newLength);
        }
        length = Math.max(newLength, 0);
        return this;
    }

    public void allocate(int newLength, double fill) {
        allocate(newLength, 0, fill);
    }

    /** Leaves anything in the elements before {@code from}. */
    public void allocate(int newLength, int from, double fill) {
        resize(newLength);
        int first = Math.max(0, from);
        if (first >= length) {
            return;
        } else if (type == Type.REAL) {
            Arrays.fill(reals, first, length, fill);
        } else {
            Arrays.fill(ints, first, length, (int) fill);
        }
    }

    /** Lengthens a loop's record of what its gradient needs. An endless loop stops here, before it has filled the heap. */
    public void grow(int leastLength) {
        if (leastLength > length || leastLength < 0) {
            lengthen(leastLength);
        }
    }

    private void lengthen(int leastLength) {
        if (leastLength > RECORD_LIMIT || leastLength < 0) {
            throw new ModelException("gave up on a gradient after recording " + RECORD_LIMIT
                    + " passes of one loop: does the loop end?");
        }
        try {
            resize(leastLength);
        } catch (OutOfMemoryError e) {
            throw new ModelException(
                    "a gradient ran out of memory while recording " + leastLength
                            + " passes of one loop: does the loop end? If so, raise -Xmx",
                    e);
        }
    }

    public void copyFrom(Buffer source) {
        resize(source.length);
        if (type == Type.REAL) {
            System.arraycopy(source.reals, 0, reals, 0, length);
        } else {
            System.arraycopy(source.ints, 0, ints, 0, length);
        }
    }

    /** Uses the caller's array as the storage. */
    public void wrap(double[] array) {
        if (array.length > 0) {
            reals = array;
        }
        length = array.length;
    }

    /** Uses as the storage a padded copy of one block of a column. The column must never change again. */
    public void viewBlock(Buffer column, int block, int blockLength, int padding) {
        Buffer[] cut = column.blocks;
        Buffer source = (cut != null ? cut : column.cut(blockLength, padding))[block];
        if (type == Type.REAL) {
            reals = source.reals;
        } else {
            ints = source.ints;
        }
    }

    private Buffer[] cut(int blockLength, int padding) {
        Buffer[] cut = new Buffer[(length - 1) / blockLength + 1];
        for (int block = 0; block < cut.length; block++) {
            int start = block * blockLength;
            int end = start + Math.min(blockLength, length - start + padding);
            cut[block] = new Buffer(type);
            if (type == Type.REAL) {
                cut[block].reals = Arrays.copyOfRange(reals, start, end);
            } else {
                cut[block].ints = Arrays.copyOfRange(ints, start, end);
            }
        }
        blocks = cut;
        return cut;
    }

    public double get(int index) {
        return type == Type.REAL ? reals[index] : ints[index];
    }

    public void set(int index, double value) {
        if (type == Type.REAL) {
            reals[index] = value;
        } else {
            ints[index] = (int) value;
        }
    }

    /** Of the first {@code count} values. Every gradient pays for this, and a sum in eights costs least. */
    public static boolean areFinite(double[] x, int count) {
        double sum = 0;
        int i = 0;
        for (; i < count - 7; i += 8) {
            sum += ((x[i] + x[i + 1]) + (x[i + 2] + x[i + 3])) + ((x[i + 4] + x[i + 5]) + (x[i + 6] + x[i + 7]));
        }
        // A finite sum has only finite terms.
        for (i = Double.isFinite(sum) ? i : 0; i < count; i++) {
            if (!Double.isFinite(x[i])) {
                return false;
            }
        }
        return true;
    }

    private int capacity() {
        return reals.length + ints.length;
    }

    private void reserve(int leastCapacity) {
        int capacity = Math.max(leastCapacity, capacity() + capacity() / 2);
        if (type == Type.REAL) {
            reals = Arrays.copyOf(reals, capacity);
        } else {
            ints = Arrays.copyOf(ints, capacity);
        }
    }
}
