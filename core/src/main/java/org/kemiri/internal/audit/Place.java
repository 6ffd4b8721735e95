package org.kemiri.internal.audit;

import java.util.function.UnaryOperator;

/**
 * A statement or a declaration of a model.
 *
 * @param where the file and the line, as in {@code model.stan:12}
 * @param text on one short line; empty if the source is not at hand
 * @param source the whole text of its file, or nothing
 * @param annotate turns a message into one that shows the place, as a compile error does
 */
public record Place(String where, String text, String source, UnaryOperator<String> annotate) {
    /** 0 if it is not known. */
    public int line() {
        String number = where.substring(where.lastIndexOf(':') + 1);
        return number.matches("\\d{1,9}") ? Integer.parseInt(number) : 0;
    }
}
