package org.kemiri.io.sbc;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.kemiri.io.internal.OutputFiles;
import org.kemiri.sbc.Simulation;

/** A row of ranks per simulation. It grows beside its destination, which is replaced only by a whole file. */
final class RanksCsv implements Closeable {
    static final String FILE = "ranks.csv";

    private final Path destination;
    private final Path growing;
    private final CsvWriter csv;
    private final String[] row;

    RanksCsv(Path destination, List<String> quantities) throws IOException {
        this.destination = destination;
        growing = OutputFiles.partial(destination);
        csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(growing);
        row = new String[quantities.size() + 1];
        Arrays.setAll(row, i -> i == 0 ? "simulation" : asText(quantities.get(i - 1)));
        write();
    }

    /** A spreadsheet would run a name such as {@code -a*b} as a formula. */
    static String asText(String name) {
        return "=+-@\t\r".indexOf(name.charAt(0)) >= 0 ? "'" + name : name;
    }

    void add(Simulation simulation) throws IOException {
        Arrays.fill(row, "");
        row[0] = Integer.toString(simulation.number());
        for (int q = 0; q < simulation.quantities().size(); q++) {
            Simulation.Ranked ranked = simulation.quantities().get(q);
            if (!ranked.isMissing()) row[q + 1] = Integer.toString(ranked.rank());
        }
        write();
    }

    private void write() throws IOException {
        try {
            csv.writeRecord(row);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    void publish() throws IOException {
        csv.close();
        OutputFiles.publish(destination);
    }

    @Override
    public void close() throws IOException {
        if (Files.deleteIfExists(growing)) csv.close();
    }
}
