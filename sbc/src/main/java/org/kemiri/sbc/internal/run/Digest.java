package org.kemiri.sbc.internal.run;

import java.nio.ByteBuffer;
import java.util.TreeSet;
import org.kemiri.NdArray;
import org.kemiri.Values;
import org.kemiri.util.internal.Sha256;

/** A short hash of a run's inputs: the first 64 bits of their SHA-256. */
public final class Digest {
    private static final int DIGITS = 16;

    private final Sha256 sha = new Sha256();

    public Digest add(byte[] bytes) {
        sha.add(bytes);
        return this;
    }

    public Digest add(String text) {
        sha.add(text + '\n');
        return this;
    }

    /** Whatever their order or the way that they were written. */
    Digest add(Values values) {
        for (String name : new TreeSet<>(values.names())) {
            NdArray value = values.get(name);
            ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * value.length());
            bytes.asDoubleBuffer().put(value.toDoubles());
            add(name + value.sizes()).add(bytes.array());
        }
        return this;
    }

    /** To single precision, since {@code Math.exp} and its kin may differ in the last place between machines. */
    Digest addComputed(double[] values) {
        ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * values.length);
        for (double value : values) bytes.putInt(Float.floatToIntBits((float) value));
        return add(bytes.array());
    }

    Digest addComputed(Values values) {
        for (String name : new TreeSet<>(values.names()))
            add(name).addComputed(values.get(name).toDoubles());
        return this;
    }

    public String finish() {
        return sha.finish().substring(0, DIGITS);
    }
}
