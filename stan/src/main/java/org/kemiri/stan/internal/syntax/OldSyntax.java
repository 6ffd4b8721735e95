package org.kemiri.stan.internal.syntax;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.kemiri.internal.model.tree.Span;

/** Collects the uses of syntax that Stan has removed, for one warning about them all. */
public final class OldSyntax {
    private record Use(Span first, String advice, int count) {}

    private final Map<String, Use> uses = new LinkedHashMap<>();

    /** Notes one use; only the first of each {@code kind} is shown. */
    public void note(String kind, Span span, String old, String modern) {
        uses.merge(
                kind,
                new Use(span, "for `" + old + "` write `" + modern + "`", 1),
                (earlier, later) -> new Use(earlier.first, earlier.advice, earlier.count + 1));
    }

    public Optional<String> warning() {
        if (uses.isEmpty()) {
            return Optional.empty();
        }
        var text = new StringBuilder("the program uses old syntax, which Stan 2.39 refuses:");
        for (Use use : uses.values()) {
            text.append("\n  ").append(use.first).append(": ").append(use.advice);
            if (use.count > 1) {
                text.append(" (and ").append(use.count - 1).append(" more)");
            }
        }
        return Optional.of(text.toString());
    }
}
