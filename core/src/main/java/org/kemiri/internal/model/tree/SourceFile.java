package org.kemiri.internal.model.tree;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The text of one file, with the means to turn offsets into lines and columns. */
public final class SourceFile {
    private final String name;
    private final String text;
    private final @Nullable Span includedAt;
    private final int[] lineStarts;
    private Supplier<Optional<Span>> inSource = Optional::empty;

    /** Stands for a place in compiled code. It has no text, though the source of that code may be found. */
    public SourceFile(String place, Supplier<Optional<Span>> inSource) {
        this(place, "", null);
        this.inSource = inSource;
    }

    /** Lines in {@code text} end with a line feed alone. */
    public SourceFile(String name, String text, @Nullable Span includedAt) {
        this.name = name;
        this.text = text;
        this.includedAt = includedAt;
        this.lineStarts = IntStream.rangeClosed(0, text.length())
                .filter(i -> i == 0 || text.charAt(i - 1) == '\n')
                .toArray();
    }

    public String name() {
        return name;
    }

    public String text() {
        return text;
    }

    /** The directive that brought this file in, or null for the main file. */
    public @Nullable Span includedAt() {
        return includedAt;
    }

    /** The line that holds an offset, counted from 1. */
    public int line(int offset) {
        int found = Arrays.binarySearch(lineStarts, offset);
        return found >= 0 ? found + 1 : -found - 1;
    }

    /** The column of an offset, counted from 1. */
    public int column(int offset) {
        return offset - lineStarts[line(offset) - 1] + 1;
    }

    Optional<Span> inSource() {
        return inSource.get();
    }

    /** A line without its margins, if there is such a line. */
    public Optional<Span> wholeLine(int line) {
        if (line < 1 || line > lineStarts.length) {
            return Optional.empty();
        }
        String whole = lineText(line);
        int start = lineStarts[line - 1] + whole.length() - whole.stripLeading().length();
        return Optional.of(new Span(this, start, start + whole.strip().length()));
    }

    /** The text of a line, without its line feed. */
    public String lineText(int line) {
        int end = line < lineStarts.length ? lineStarts[line] - 1 : text.length();
        return text.substring(lineStarts[line - 1], end);
    }
}
