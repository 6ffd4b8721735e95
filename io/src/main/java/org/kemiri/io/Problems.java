package org.kemiri.io;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.kemiri.DataException;
import org.kemiri.util.internal.Plural;

/** The faults of a file, kept by variable so that all are reported at once and unused variables raise none. */
final class Problems {
    private static final int SHOWN_PER_VARIABLE = 10;

    private static final class Tally {
        final List<String> shown = new ArrayList<>();
        long count;
    }

    private final String source;
    private final Map<String, Tally> byVariable = new LinkedHashMap<>();

    Problems(String source) {
        this.source = source;
    }

    void add(String variable, Supplier<String> message) {
        Tally tally = byVariable.computeIfAbsent(variable, name -> new Tally());
        if (tally.count++ < SHOWN_PER_VARIABLE) {
            tally.shown.add(message.get());
        }
    }

    boolean has(String variable) {
        return byVariable.containsKey(variable);
    }

    /** @throws DataException if a variable that {@code matters} has any */
    void raise(Predicate<String> matters) {
        StringBuilder lines = new StringBuilder();
        long count = 0;
        for (Map.Entry<String, Tally> entry : byVariable.entrySet()) {
            if (matters.test(entry.getKey())) {
                Tally tally = entry.getValue();
                count += tally.count;
                tally.shown.forEach(message -> lines.append("\n  ").append(message));
                if (tally.count > tally.shown.size()) {
                    lines.append("\n  and " + (tally.count - tally.shown.size()) + " more in " + entry.getKey());
                }
            }
        }
        if (count > 0) {
            throw new DataException("cannot read " + source + "; " + Plural.count(count, "problem") + lines);
        }
    }
}
