package org.kemiri.internal.compile;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.pass.Unroll;
import org.kemiri.internal.runtime.Executable;
import org.kemiri.internal.runtime.Frame;

/**
 * A procedure, specialised to the small integers of each data set that it meets. Data sets that differ only in their
 * numbers and their large sizes share a variant, and which one a data set gets never depends on what came before.
 */
final class Variants<T> {
    private static final int MOST_KEPT = 64;

    private final @Nullable Executable survey;
    private final List<Variable> deciders;
    private final Function<Map<Variable, Integer>, T> make;
    private final Map<List<Integer>, T> recent = new LinkedHashMap<>(16, 0.75f, true);

    /** @param make takes the values of those {@code deciders} that are small */
    Variants(List<Variable> deciders, Function<Map<Variable, Integer>, T> make) {
        this(null, deciders, make);
    }

    /** @param survey sets the deciders, and may fail as bind-time work does */
    Variants(@Nullable Executable survey, List<Variable> deciders, Function<Map<Variable, Integer>, T> make) {
        this.survey = survey;
        this.deciders = deciders;
        this.make = make;
    }

    T select(Frame frame) {
        if (survey != null) {
            survey.link(frame).run();
        }
        return variant(frame);
    }

    private synchronized T variant(Frame frame) {
        Map<Variable, Integer> constants = new HashMap<>();
        List<Integer> key = new ArrayList<>();
        for (Variable decider : deciders) {
            int value = frame.buffer(decider).ints[0];
            boolean small = value >= 0 && value <= Unroll.LONGEST;
            key.add(small ? value : -1);
            if (small) {
                constants.put(decider, value);
            }
        }
        T variant = recent.computeIfAbsent(key, unused -> make.apply(constants));
        if (recent.size() > MOST_KEPT) {
            recent.remove(recent.keySet().iterator().next());
        }
        return variant;
    }
}
