package org.kemiri.cli.cmdstan;

import org.kemiri.io.internal.csv.GeneralFormat;

/** Columns of text as CmdStan prints them. */
final class Text {
    private Text() {}

    static String right(Object value, int width) {
        String text = value instanceof Double real ? number(real) : value.toString();
        return " ".repeat(Math.max(0, width - text.length())) + text;
    }

    static String number(double value) {
        return GeneralFormat.format(value, 6);
    }
}
