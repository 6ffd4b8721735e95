package org.kemiri.internal.compile;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.pass.Specialise;
import org.kemiri.internal.pass.Unroll;
import org.kemiri.internal.runtime.Frame;

/**
 * A procedure, specialised to the small integers of each data set that it meets. Data sets that differ only in their
 * numbers and their large sizes share a variant, and which one a data set gets never depends on what came before.
 */
final class Variants<T> {
    private static final int MOST_KEPT = 64;

    private final Block procedure;
    private final List<Variable> deciders;
    private final Function<Block, T> finish;
    private final Map<List<Integer>, T> recent = new LinkedHashMap<>(16, 0.75f, true);

    /** @param statements the kinds of statement whose inputs are worth knowing */
    Variants(Block procedure, Set<Op> statements, Function<Block, T> finish) {
        this.procedure = procedure;
        deciders = Specialise.deciders(procedure, statements);
        this.finish = finish;
    }

    synchronized T select(Frame frame) {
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
        T variant = recent.computeIfAbsent(
                key, unused -> finish.apply(constants.isEmpty() ? procedure : Specialise.apply(procedure, constants)));
        if (recent.size() > MOST_KEPT) {
            recent.remove(recent.keySet().iterator().next());
        }
        return variant;
    }
}
