package org.kemiri.io.internal.csv;

import com.fasterxml.jackson.core.io.NumberOutput;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.kemiri.io.internal.FileErrors;
import org.kemiri.io.internal.Numbers;

/** Writes comments, a header and rows of numbers to a Stan CSV file. For one thread. */
public final class StanCsvWriter implements AutoCloseable {
    /** As many digits as it takes to read the same double back. */
    public static final int EXACT = GeneralFormat.EXACT;

    public static final List<String> STAN_VERSION =
            List.of("stan_version_major = 2", "stan_version_minor = 39", "stan_version_patch = 0");

    private static final int BUFFER = 1 << 16;

    private final Path file;
    private final OutputStream out;
    private final int digits;
    private final byte[] pending = new byte[BUFFER];
    private int length;
    private boolean rowStarted;

    /** @param digits significant digits, from 0 to 18, or {@link #EXACT} */
    public StanCsvWriter(Path file, int digits) {
        this.file = file;
        this.digits = digits;
        try {
            out = Files.newOutputStream(file);
        } catch (IOException e) {
            throw FileErrors.writing(file, e);
        }
    }

    /** A time as a plain decimal, the only form that CmdStan's clients read. */
    public static String seconds(Duration time) {
        return GeneralFormat.format(time.toMillis() / 1000.0, 12) + " seconds";
    }

    /** The comments that open every file: the version of the format that it follows, and the model. */
    public static List<String> opening(String model) {
        List<String> lines = new ArrayList<>(STAN_VERSION);
        lines.add("model = " + model);
        return lines;
    }

    public void comments(List<String> lines) {
        for (String line : lines) {
            text("# " + line.replace('\n', ' ').replace('\r', ' ') + '\n');
        }
    }

    public void header(List<String> columns) {
        StringWriter line = new StringWriter();
        try (CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(line)) {
            csv.writeRecord(columns);
        } catch (IOException e) {
            throw FileErrors.writing(file, e);
        }
        text(line.toString());
    }

    public StanCsvWriter add(double value) {
        if (length >= BUFFER - GeneralFormat.LONGEST) {
            flush();
        }
        if (rowStarted) {
            pending[length++] = ',';
        }
        rowStarted = true;
        length = digits == EXACT && Numbers.isInt(value)
                ? NumberOutput.outputInt((int) value, pending, length)
                : GeneralFormat.write(pending, length, value, digits);
        return this;
    }

    public StanCsvWriter add(double[] values) {
        for (double value : values) {
            add(value);
        }
        return this;
    }

    /** Adds the elements of a draw's {@code row} that {@code columns} stand for. */
    public StanCsvWriter add(double[] row, CsvColumns columns) {
        for (int position : columns.positions()) {
            add(row[position]);
        }
        return this;
    }

    public void endRow() {
        put((byte) '\n');
        rowStarted = false;
    }

    @Override
    public void close() {
        try (out) {
            flush();
        } catch (IOException e) {
            throw FileErrors.writing(file, e);
        }
    }

    private void text(String text) {
        for (byte next : text.getBytes(StandardCharsets.UTF_8)) {
            put(next);
        }
    }

    private void put(byte next) {
        if (length == BUFFER) {
            flush();
        }
        pending[length++] = next;
    }

    private void flush() {
        int filled = length;
        length = 0;
        try {
            out.write(pending, 0, filled);
        } catch (IOException e) {
            throw FileErrors.writing(file, e);
        }
    }
}
