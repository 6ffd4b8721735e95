package org.kemiri.io.sbc;

import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.RandomAccess;
import org.kemiri.DataException;
import org.kemiri.Values;
import org.kemiri.io.StanJson;
import org.kemiri.io.internal.FileErrors;

/**
 * Simulations made elsewhere: one JSON object a line, holding true values and data by name. A line is
 * read when it is asked for, so the file may be larger than memory. Safe to share between threads.
 */
public final class DatasetFile extends AbstractList<Values> implements RandomAccess {
    private record Line(int number, long start, int length) {}

    private final Path file;
    private final List<Line> lines;

    private DatasetFile(Path file, List<Line> lines) {
        this.file = file;
        this.lines = lines;
    }

    /** Blank lines are skipped. */
    public static List<Values> open(Path file) {
        List<Line> lines = new ArrayList<>();
        try (InputStream in = Files.newInputStream(file)) {
            byte[] buffer = new byte[1 << 16];
            long position = 0;
            long start = 0;
            int number = 1;
            boolean blank = true;
            for (int read; (read = in.read(buffer)) >= 0; ) {
                for (int i = 0; i < read; i++, position++) {
                    if (buffer[i] == 0) throw new DataException(file + " is not UTF-8 text. Save it as UTF-8");
                    if (buffer[i] != '\n') {
                        blank &= Character.isWhitespace(buffer[i]);
                        continue;
                    }
                    if (!blank) lines.add(line(file, number, start, position));
                    number++;
                    start = position + 1;
                    blank = true;
                }
            }
            if (!blank) lines.add(line(file, number, start, position));
        } catch (IOException e) {
            throw FileErrors.reading(file, e);
        }
        if (lines.isEmpty()) throw new DataException(file + " holds no data sets: it needs one JSON object a line");
        return new DatasetFile(file, lines);
    }

    private static Line line(Path file, int number, long start, long end) {
        if (end - start > 1 << 30) throw new DataException(file + ", line " + number + " is longer than 1 GB");
        return new Line(number, start, (int) (end - start));
    }

    @Override
    public Values get(int index) {
        Line line = lines.get(index);
        byte[] bytes = new byte[line.length];
        try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
            in.seek(line.start);
            in.readFully(bytes);
        } catch (IOException e) {
            throw FileErrors.reading(file, e);
        }
        return StanJson.parse(
                new String(bytes, StandardCharsets.UTF_8), "the data set on line " + line.number + " of " + file);
    }

    @Override
    public int size() {
        return lines.size();
    }
}
