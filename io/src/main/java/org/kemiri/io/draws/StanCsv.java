package org.kemiri.io.draws;

import com.fasterxml.jackson.core.io.NumberInput;
import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CommentStrategy;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.RecordType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.kemiri.DataException;
import org.kemiri.KemiriException;
import org.kemiri.Layout;
import org.kemiri.Target;
import org.kemiri.io.internal.FileErrors;
import org.kemiri.io.internal.Numbers;
import org.kemiri.io.internal.csv.CsvColumns;

/** One chain's Stan CSV file, from Kemiri or CmdStan. Rows are streamed on request and never held. */
public final class StanCsv {
    /** The version of what Kemiri adds to the format, written as {@code kemiri_format}. */
    static final int FORMAT = 1;

    private final Path file;
    private final Map<String, String> settings = new HashMap<>();
    private final List<String> columns = new ArrayList<>();
    private double samplingSeconds = Double.NaN;
    private boolean skipsWarmup = true;

    private StanCsv(Path file) {
        this.file = file;
    }

    /** Reads as far as the header. */
    public static StanCsv open(Path file) {
        StanCsv csv = new StanCsv(file);
        csv.scan(csv.new HeaderReader());
        if (csv.columns.isEmpty() || Numbers.parse(csv.columns.get(0)).isPresent()) {
            throw new DataException(file + " has no header row, so it is not a Stan CSV file");
        }
        if (csv.count("kemiri_format", FORMAT) > FORMAT) {
            throw new DataException(file + " was written by a later version of Kemiri. Upgrade to read it");
        }
        return csv;
    }

    /** The same file, with any saved warm-up rows, or the row of ADVI's mean, counted among its draws. */
    public StanCsv withWarmup() {
        StanCsv all = open(file);
        all.skipsWarmup = false;
        return all;
    }

    public Path file() {
        return file;
    }

    /** The printed name of each column, as in {@code theta[2,1]}. */
    public List<String> columns() {
        return List.copyOf(columns);
    }

    /** A {@code key = value} comment above the header. */
    public Optional<String> setting(String key) {
        return Optional.ofNullable(settings.get(key));
    }

    /** A setting that is an integer, or {@code otherwise} if it is absent or is not one. */
    public int count(String key, int otherwise) {
        return setting(key).map(text -> NumberInput.parseAsInt(text, otherwise)).orElse(otherwise);
    }

    /** The significant digits that its numbers kept. CmdStan's streams write 6 unless told otherwise. */
    int digits() {
        int stated = count("sig_figs", -1);
        return setting("kemiri_format").isPresent() ? Target.ALL_DIGITS : stated < 0 ? 6 : Math.max(stated, 1);
    }

    /** The variables with their roles and labels, if Kemiri wrote the file. */
    public Optional<Layout> layout() {
        String variables = settings.get("kemiri_variables");
        try {
            return variables == null ? Optional.empty() : Optional.of(LayoutJson.read(variables));
        } catch (IOException e) {
            throw new DataException(file + ": the comment kemiri_variables is damaged. Delete that line", e);
        }
    }

    /** The time that the draws took, once they have been read; NaN if the file does not say. */
    public double samplingSeconds() {
        return samplingSeconds;
    }

    /**
     * Gives {@code action} the values of the {@code wanted} columns in each draw after warm-up, reusing one array.
     *
     * @return the number of draws
     */
    public int forEachDraw(int[] wanted, Consumer<double[]> action) {
        RowReader rows = new RowReader(wanted, action);
        scan(rows);
        return Math.max(0, rows.draws);
    }

    /** The rows before the draws. ADVI's first is its mean. */
    private int warmupRows() {
        if (setting("method").orElse("").equals("variational")) {
            return skipsWarmup ? 1 : 0;
        }
        boolean saved = setting("save_warmup")
                .filter(flag -> flag.equals("true") || flag.equals("1"))
                .isPresent();
        if (!skipsWarmup || !saved || setting("algorithm").orElse("").equalsIgnoreCase("fixed_param")) {
            return 0;
        }
        return -Math.floorDiv(-count("num_warmup", 0), Math.max(1, count("thin", 1)));
    }

    /** Reads until {@code handler} gives false for a record. */
    private void scan(AbstractBaseCsvCallbackHandler<Boolean> handler) {
        try (CsvReader<Boolean> reader = CsvReader.builder()
                .commentStrategy(CommentStrategy.READ)
                .detectBomHeader(true)
                .maxBufferSize(1 << 28)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .build(handler, file)) {
            for (boolean more : reader) {
                if (!more) {
                    return;
                }
            }
        } catch (IOException e) {
            throw FileErrors.reading(file, e);
        } catch (UncheckedIOException e) {
            throw FileErrors.reading(file, Objects.requireNonNull(e.getCause()));
        } catch (CsvParseException e) {
            // FastCSV wraps whatever a handler throws.
            if (e.getCause() instanceof KemiriException explained) {
                throw explained;
            } else if (e.getCause() instanceof Error fatal) {
                throw fatal;
            } else if (e.getCause() != null && !(e.getCause() instanceof CsvParseException)) {
                throw e;
            }
            throw new DataException(
                    file + " is not a Stan CSV file: "
                            + Objects.requireNonNullElse(e.getCause(), e).getMessage(),
                    e);
        }
    }

    private final class HeaderReader extends AbstractBaseCsvCallbackHandler<Boolean> {
        @Override
        protected void handleComment(char[] text, int offset, int length) {
            String[] parts =
                    new String(text, offset, length).replace("(Default)", "").split("=", 2);
            if (parts.length == 2) {
                settings.put(parts[0].strip(), parts[1].strip());
            }
        }

        @Override
        protected void handleField(int index, char[] text, int offset, int length, boolean quoted) {
            columns.add(CsvColumns.printedName(new String(text, offset, length).strip()));
        }

        @Override
        protected Boolean buildRecord() {
            return columns.isEmpty();
        }
    }

    private final class RowReader extends AbstractBaseCsvCallbackHandler<Boolean> {
        private final int[] slots = new int[columns.size()];
        private final double[] values;
        private final Consumer<double[]> action;
        private int draws = -1 - warmupRows();

        RowReader(int[] wanted, Consumer<double[]> action) {
            this.action = action;
            values = new double[wanted.length];
            Arrays.fill(slots, -1);
            for (int slot = 0; slot < wanted.length; slot++) {
                slots[wanted[slot]] = slot;
            }
        }

        @Override
        protected void handleComment(char[] text, int offset, int length) {
            String comment = new String(text, offset, length);
            if (comment.endsWith(" seconds (Sampling)")) {
                samplingSeconds =
                        NumberInput.parseAsDouble(comment.substring(0, comment.indexOf(" seconds")), Double.NaN);
            }
        }

        @Override
        protected void handleField(int index, char[] text, int offset, int length, boolean quoted) {
            if (draws < 0 || index >= slots.length || slots[index] < 0) {
                return;
            }
            try {
                values[slots[index]] = NumberInput.parseDouble(text, offset, length, true);
            } catch (NumberFormatException notDecimal) {
                String cell = new String(text, offset, length).strip();
                values[slots[index]] = Numbers.parse(cell)
                        .orElseThrow(() -> fault(columns.get(index) + " is '" + cell + "', not a number"));
            }
        }

        @Override
        protected Boolean buildRecord() {
            if (getRecordType() == RecordType.DATA) {
                if (getFieldCount() != slots.length) {
                    throw fault("the row has " + getFieldCount() + " values, but the header names " + slots.length
                            + ". If the run was cut short, delete this row");
                }
                if (draws++ >= 0) {
                    action.accept(values);
                }
            }
            return true;
        }

        private DataException fault(String message) {
            return new DataException(file + ", line " + getStartingLineNumber() + ": " + message);
        }
    }
}
