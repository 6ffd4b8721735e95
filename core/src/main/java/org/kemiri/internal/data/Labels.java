package org.kemiri.internal.data;

import java.text.Normalizer;
import java.time.OffsetDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.kemiri.util.internal.Numerals;

/** The names of an axis's positions. */
public final class Labels {
    /** Up to this many labels are found faster by scanning than by building a map. */
    private static final int FEW = 4;

    private static final int SHOWN = 12;
    private static final int LONGEST_SHOWN = 200;

    /** Where the colon stands in 2026-01-31T12:00. */
    private static final int TIME_COLON = 13;

    /** Starts a terminal's colour codes. */
    private static final char ESCAPE = 0x1b;

    private Labels() {}

    /**
     * The position of each wanted label, from 0, or -1 if it is absent. Sources spell one key in different ways, so a
     * label also matches one that differs in the space around it, in leading zeros or in how a time is written.
     */
    public static int[] find(List<String> wanted, List<String> among) {
        Map<String, Integer> places = new HashMap<>();
        for (int i = 0; wanted.size() > FEW && i < among.size(); i++) {
            places.put(among.get(i), i);
        }
        Map<String, Integer> meanings = new HashMap<>();
        int[] found = new int[wanted.size()];
        for (int i = 0; i < found.length; i++) {
            found[i] = found.length > FEW ? places.getOrDefault(wanted.get(i), -1) : among.indexOf(wanted.get(i));
            if (found[i] < 0) {
                for (int place = meanings.isEmpty() ? 0 : among.size(); place < among.size(); place++) {
                    meanings.putIfAbsent(meaning(among.get(place)), place);
                }
                found[i] = meanings.getOrDefault(meaning(wanted.get(i)), -1);
            }
        }
        return found;
    }

    /** The same for labels that differ only in case, in what cannot be seen, or in a final full stop. */
    public static String rough(String label) {
        String text = Normalizer.normalize(meaning(label), Normalizer.Form.NFKC);
        text = text.indexOf(ESCAPE) < 0 ? text : text.replaceAll(ESCAPE + "\\[[0-9;]*[A-Za-z]", "");
        StringBuilder seen = new StringBuilder();
        for (int i = 0; i < text.length() - (text.endsWith(".") ? 1 : 0); i++) {
            char c = text.charAt(i);
            if (!Character.isWhitespace(c) && !Character.isISOControl(c) && Character.getType(c) != Character.FORMAT) {
                seen.append(c);
            }
        }
        return seen.toString().toLowerCase(Locale.ROOT);
    }

    private static String meaning(String label) {
        String text = Normalizer.normalize(Cells.trim(label), Normalizer.Form.NFC);
        if (text.startsWith("0") && Numerals.isInteger(text)) {
            return text.replaceFirst("^0+(?=\\d)", "");
        }
        OffsetDateTime time = text.startsWith(":", TIME_COLON) ? TimeFormat.DATE_TIME.parse(text) : null;
        return time == null ? text : time.toInstant().toString();
    }

    /** The first few labels, for a message. */
    public static String abridge(List<String> labels) {
        String text = String.join(", ", labels.subList(0, Math.min(labels.size(), SHOWN)));
        return text.length() > LONGEST_SHOWN
                ? text.substring(0, LONGEST_SHOWN) + "..."
                : text + (labels.size() > SHOWN ? ", ..." : "");
    }

    /** Whether the natural order could misplace this label among numbers or times. */
    static boolean needsMeasuring(String label) {
        return label.startsWith("-") || (Numerals.isDigit(label, 0) && (label.contains(".") || label.contains(":")));
    }
}
