package org.kemiri.util.internal;

import java.util.HexFormat;

/** Keeps users' text from steering a terminal. */
public final class Printable {
    private Printable() {}

    /** The text with each control character written as a Java escape. */
    public static String line(String text) {
        return escape(text, "");
    }

    /** As {@link #line}, but line feeds and tabs stay. */
    public static String lines(String text) {
        return escape(text, "\n\t");
    }

    private static String escape(String text, String kept) {
        StringBuilder escaped = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (Character.isISOControl(c) && kept.indexOf(c) < 0) {
                escaped.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                escaped.append(c);
            }
        }
        return escaped.toString();
    }
}
