package org.kemiri.sbc.internal.run;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.TreeSet;
import org.kemiri.NdArray;
import org.kemiri.Values;

/** A short hash of a run's inputs: the first 64 bits of their SHA-256. */
public final class Digest {
    private final MessageDigest sha;

    public Digest() {
        try {
            sha = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every JVM has SHA-256", e);
        }
    }

    public Digest add(byte[] bytes) {
        sha.update(bytes);
        return this;
    }

    public Digest add(String text) {
        return add((text + '\n').getBytes(StandardCharsets.UTF_8));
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
        return HexFormat.of().formatHex(sha.digest(), 0, Long.BYTES);
    }
}
