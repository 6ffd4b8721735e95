package org.kemiri.internal.model.tree;

/** The characters of a file from {@code start} up to but excluding {@code end}. */
public record Span(SourceFile file, int start, int end) {
    /** A place, such as {@code Linear.java:8}, whose text is not at hand. */
    public static Span at(String place) {
        return new Span(new SourceFile(place, "", null), 0, 0);
    }

    /** This span, or for a place in compiled code, its line in the source if that can be found. */
    public Span shown() {
        return file.inSource().orElse(this);
    }

    public int line() {
        return file.line(start);
    }

    public int column() {
        return file.column(start);
    }

    /** The text as the user wrote it. */
    public String text() {
        return file.text().substring(start, end);
    }

    /** From here to the end of {@code last}; just this span if an include comes between. */
    public Span to(Span last) {
        return last.file.equals(file) && last.end >= end ? new Span(file, start, last.end) : this;
    }

    /** The file and line, as in {@code model.stan:12}. */
    @Override
    public String toString() {
        return file.text().isEmpty() ? file.name() : file.name() + ":" + line();
    }
}
