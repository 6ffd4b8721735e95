package org.kemiri.io.sbc;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file of lines that a run reads and then extends. A line counts once its line feed is
 * written, so a run killed at any moment loses at most the line that it was writing.
 *
 * <p>It uses no channel, since interrupting a thread closes the channel it is using.
 */
final class JournalFile implements Closeable {
    static final String FILE = "simulations.jsonl";

    private final RandomAccessFile file;
    private @Nullable BufferedReader reader;
    private long whole;
    private boolean appending;

    JournalFile(Path path) throws IOException {
        this(path, "rw");
    }

    private JournalFile(Path path, String mode) throws IOException {
        file = new RandomAccessFile(path.toFile(), mode);
    }

    static JournalFile forReading(Path path) throws IOException {
        return new JournalFile(path, "r");
    }

    private void findLastLineFeed() throws IOException {
        for (whole = file.length(); whole > 0; whole--) {
            file.seek(whole - 1);
            if (file.read() == '\n') break;
        }
        file.seek(0);
    }

    /** The next whole line, or null. */
    @Nullable
    String readLine() throws IOException {
        if (reader == null) {
            findLastLineFeed();
            reader = new BufferedReader(new InputStreamReader(new WholeLines(), StandardCharsets.UTF_8));
        }
        return reader.readLine();
    }

    /** Ends reading; if nothing was read, the file starts afresh. The bytes must end in their only line feed. */
    void append(byte[] line) throws IOException {
        if (!appending) {
            file.setLength(whole);
            file.seek(whole);
            appending = true;
        }
        file.write(line);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    /** The file up to its last line feed. */
    private final class WholeLines extends FileInputStream {
        WholeLines() throws IOException {
            super(file.getFD());
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            long left = whole - file.getFilePointer();
            return left <= 0 ? -1 : super.read(bytes, offset, (int) Math.min(length, left));
        }
    }
}
