package org.kemiri.sampler.internal.store;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;
import org.kemiri.DataException;
import org.kemiri.Layout;
import org.kemiri.NdArray;
import org.kemiri.Values;
import org.kemiri.internal.fitted.Predictor;

/** Reads what an {@link Encoder} wrote. Each block is checked before any of it is used. */
public final class Decoder {
    private final InputStream in;
    private final String source;
    private final ByteBuffer block =
            ByteBuffer.allocate(Encoder.BLOCK + Integer.BYTES).limit(0);
    private final CRC32C checksum = new CRC32C();
    private int blocks;

    /** @param source what messages call the stream */
    public Decoder(InputStream in, String source) {
        this.in = in;
        this.source = source;
    }

    public long integer() throws IOException {
        return available(Long.BYTES).getLong();
    }

    public int count() throws IOException {
        long count = integer();
        if (count < 0 || count > Integer.MAX_VALUE) {
            throw damaged("it holds the size " + count);
        }
        return (int) count;
    }

    public double real() throws IOException {
        return Double.longBitsToDouble(integer());
    }

    public double[] reals() throws IOException {
        double[] values = new double[count()];
        for (int done = 0, count; done < values.length; done += count) {
            count = Math.min(values.length - done, available(Double.BYTES).remaining() / Double.BYTES);
            block.asDoubleBuffer().get(values, done, count);
            block.position(block.position() + count * Double.BYTES);
        }
        return values;
    }

    public double[][] rows() throws IOException {
        double[][] rows = new double[count()][];
        for (int i = 0; i < rows.length; i++) {
            rows[i] = reals();
        }
        return rows;
    }

    public String text() throws IOException {
        byte[] bytes = new byte[count()];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = available(1).get();
        }
        return new String(bytes, StandardCharsets.UTF_8);
    }

    public List<String> texts() throws IOException {
        List<String> texts = new ArrayList<>();
        for (int left = count(); left > 0; left--) {
            texts.add(text());
        }
        return List.copyOf(texts);
    }

    public Layout layout() throws IOException {
        Layout.Builder layout = new Layout.Builder();
        for (int left = count(); left > 0; left--) {
            String name = text();
            Layout.Role role = Layout.Role.valueOf(text());
            boolean integer = count() != 0;
            List<Integer> sizes = sizes();
            List<List<String>> labels = new ArrayList<>();
            while (labels.size() < sizes.size()) {
                labels.add(texts());
            }
            layout.add(name, role, integer, sizes).label(name, labels);
        }
        return layout.build();
    }

    public Values values() throws IOException {
        Map<String, NdArray> values = new LinkedHashMap<>();
        for (int left = count(); left > 0; left--) {
            values.put(text(), NdArray.of(sizes(), reals(), count() != 0).withLabels(texts()));
        }
        return Values.of(values);
    }

    public Predictor.Columns columns() throws IOException {
        return new Predictor.Columns(layout(), count(), rows());
    }

    private List<Integer> sizes() throws IOException {
        List<Integer> sizes = new ArrayList<>();
        for (int left = count(); left > 0; left--) {
            sizes.add(count());
        }
        return sizes;
    }

    private ByteBuffer available(int bytes) throws IOException {
        if (block.remaining() < bytes) {
            blocks++;
            int length = fill(Integer.BYTES).getInt();
            if (length < bytes || length > Encoder.BLOCK) {
                throw damaged("block " + blocks + " claims " + length + " bytes");
            }
            checksum.update(fill(length + Integer.BYTES).array(), 0, length);
            if (block.getInt(length) != (int) checksum.getValue()) {
                throw damaged("block " + blocks + " fails its checksum");
            }
            block.limit(length);
        }
        return block;
    }

    private ByteBuffer fill(int bytes) throws IOException {
        if (in.readNBytes(block.array(), 0, bytes) < bytes) {
            throw damaged("it is cut short in block " + blocks);
        }
        return block.clear();
    }

    private DataException damaged(String fault) {
        return new DataException(source + " is damaged: " + fault + ". Copy it again, or fit the model again");
    }
}
