package org.kemiri.internal.data;

import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Labels that differ only in one number: {@code -6}, {@code 2.5mg} or {@code week 09}.
 *
 * @param width the digits to which numbers are padded with zeros
 */
record NumberRuler(String prefix, String suffix, int width) implements Ruler {
    /** After a word, a dash is no minus sign and a dot no decimal point. */
    private static final Pattern LABEL = Pattern.compile(
            "(?:(?<plain>-?\\d{1,40}(?:\\.\\d{1,40})?)|(?<prefix>\\D+)(?<count>\\d{1,40}))(?<suffix>\\D*)");

    static @Nullable NumberRuler of(List<String> labels) {
        NumberRuler ruler = null;
        for (String label : labels) {
            Matcher parts = LABEL.matcher(label);
            if (!parts.matches() || (ruler != null && !ruler.frames(parts))) {
                return null;
            } else if (ruler == null || number(parts).matches("0\\d+")) {
                ruler = new NumberRuler(
                        prefix(parts),
                        parts.group("suffix"),
                        number(parts).matches("0\\d+") ? number(parts).length() : 0);
            }
        }
        return ruler;
    }

    @Override
    public @Nullable BigDecimal measure(String label) {
        Matcher parts = LABEL.matcher(label);
        return parts.matches() && frames(parts) ? new BigDecimal(number(parts)) : null;
    }

    @Override
    public String spell(BigDecimal measure) {
        String number = measure.stripTrailingZeros().toPlainString();
        return prefix + "0".repeat(measure.signum() < 0 ? 0 : Math.max(0, width - number.length())) + number + suffix;
    }

    @Override
    public BigDecimal unit() {
        return BigDecimal.ONE;
    }

    private boolean frames(Matcher parts) {
        return prefix.equals(prefix(parts)) && suffix.equals(parts.group("suffix"));
    }

    private static String prefix(Matcher parts) {
        return parts.group("plain") == null ? parts.group("prefix") : "";
    }

    private static String number(Matcher parts) {
        return parts.group(parts.group("plain") == null ? "count" : "plain");
    }
}
