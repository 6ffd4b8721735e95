package org.kemiri.internal.model.tree;

import java.util.List;
import org.kemiri.ModelException;

/** A message about a place in a program. Lines after the first are advice, shown below the excerpt. */
public record Diagnostic(Span span, String message) {
    private static final int EXCERPT_WIDTH = 120;
    private static final int QUOTE_WIDTH = 60;

    /** The exception that refuses a program. */
    public static ModelException error(Span span, String message) {
        return new ModelException(new Diagnostic(span, message).toString());
    }

    /** A span's text on one short line, for use inside a message. */
    public static String quote(Span span) {
        var text = new StringBuilder();
        for (int i = span.start(); i < span.end() && text.length() <= QUOTE_WIDTH; i++) {
            char c = span.file().text().charAt(i);
            if (c != ' ' && !Character.isISOControl(c)) {
                text.append(c);
            } else if (!text.isEmpty() && text.charAt(text.length() - 1) != ' ') {
                text.append(' ');
            }
        }
        return text.length() <= QUOTE_WIDTH ? text.toString() : text.substring(0, QUOTE_WIDTH - 3) + "...";
    }

    /** The position and the first line of the message, the source with carets, then the advice. */
    @Override
    public String toString() {
        List<String> lines = message.lines().toList();
        boolean hasText = !span.file().text().isEmpty();
        var text = new StringBuilder(span + (hasText ? ":" + span.column() : "") + ": " + lines.get(0));
        if (hasText) {
            appendExcerpt(text);
        }
        for (Span at = span.file().includedAt(); at != null; at = at.file().includedAt()) {
            text.append("\n  included from ").append(at);
        }
        lines.stream().skip(1).forEach(line -> text.append("\n  ").append(line));
        return text.toString();
    }

    private void appendExcerpt(StringBuilder text) {
        String line = span.file().lineText(span.line());
        int column = span.column() - 1;
        int from = column < EXCERPT_WIDTH ? 0 : column - EXCERPT_WIDTH / 2;
        int to = Math.min(line.length(), from + EXCERPT_WIDTH);
        // Control characters would shift the carets or drive the terminal.
        String shown = line.substring(from, to).replaceAll("\\p{Cc}", " ").stripTrailing();
        int carets = Math.max(1, Math.min(span.end() - span.start(), to - column));
        String number = Integer.toString(span.line());
        text.append("\n  ").append(number).append(" | ").append(shown);
        text.append("\n  ").append(" ".repeat(number.length())).append(" | ");
        text.append(" ".repeat(column - from)).append("^".repeat(carets));
    }
}
