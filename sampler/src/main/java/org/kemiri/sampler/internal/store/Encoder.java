package org.kemiri.sampler.internal.store;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.List;
import java.util.zip.CRC32C;
import org.kemiri.Layout;
import org.kemiri.NdArray;
import org.kemiri.Values;
import org.kemiri.internal.fitted.Predictor;

/**
 * Writes big-endian numbers and UTF-8 text in blocks. A block is its length, its bytes, and the CRC-32C of all blocks so
 * far, so that a reader never acts on a damaged size.
 */
public final class Encoder {
    static final int BLOCK = 1 << 16;

    private final OutputStream out;
    private final ByteBuffer block = ByteBuffer.allocate(BLOCK);
    private final CRC32C checksum = new CRC32C();

    public Encoder(OutputStream out) {
        this.out = out;
    }

    public Encoder integer(long value) throws IOException {
        room(Long.BYTES).putLong(value);
        return this;
    }

    public Encoder real(double value) throws IOException {
        return integer(Double.doubleToRawLongBits(value));
    }

    public Encoder reals(double[] values) throws IOException {
        integer(values.length);
        for (int done = 0, count; done < values.length; done += count) {
            count = Math.min(values.length - done, room(Double.BYTES).remaining() / Double.BYTES);
            block.asDoubleBuffer().put(values, done, count);
            block.position(block.position() + count * Double.BYTES);
        }
        return this;
    }

    public Encoder rows(double[][] rows) throws IOException {
        integer(rows.length);
        for (double[] row : rows) {
            reals(row);
        }
        return this;
    }

    public Encoder text(String text) throws IOException {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        integer(bytes.length);
        for (byte b : bytes) {
            room(1).put(b);
        }
        return this;
    }

    public Encoder texts(Collection<String> texts) throws IOException {
        integer(texts.size());
        for (String text : texts) {
            text(text);
        }
        return this;
    }

    public Encoder layout(Layout layout) throws IOException {
        integer(layout.entries().size());
        for (Layout.Entry entry : layout.entries()) {
            text(entry.name())
                    .text(entry.role().name())
                    .integer(entry.integer() ? 1 : 0)
                    .sizes(entry.sizes());
            for (int axis = 0; axis < entry.sizes().size(); axis++) {
                texts(layout.labels(entry.name(), axis));
            }
        }
        return this;
    }

    public Encoder values(Values values) throws IOException {
        integer(values.names().size());
        for (String name : values.names()) {
            NdArray value = values.get(name);
            text(name)
                    .sizes(value.sizes())
                    .reals(value.toDoubles())
                    .integer(value.isInteger() ? 1 : 0)
                    .texts(value.labels());
        }
        return this;
    }

    public Encoder columns(Predictor.Columns columns) throws IOException {
        return layout(columns.layout()).integer(columns.draws()).rows(columns.arrays());
    }

    public void finish() throws IOException {
        emit();
        out.flush();
    }

    private Encoder sizes(List<Integer> sizes) throws IOException {
        integer(sizes.size());
        for (int size : sizes) {
            integer(size);
        }
        return this;
    }

    /** A number never straddles two blocks. */
    private ByteBuffer room(int bytes) throws IOException {
        if (block.remaining() < bytes) {
            emit();
        }
        return block;
    }

    private void emit() throws IOException {
        checksum.update(block.array(), 0, block.position());
        out.write(ByteBuffer.allocate(Integer.BYTES).putInt(block.position()).array());
        out.write(block.array(), 0, block.position());
        out.write(ByteBuffer.allocate(Integer.BYTES)
                .putInt((int) checksum.getValue())
                .array());
        block.clear();
    }
}
