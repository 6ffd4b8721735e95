package org.kemiri.internal.nest;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.kemiri.internal.analysis.Accesses;
import org.kemiri.internal.analysis.BindingTimes;
import org.kemiri.internal.analysis.Effects;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Variable;

/** Finds the late statements of a loop's body that fill its private variables in the same way in every pass. */
final class Invariants {
    private final Block body;
    private final Accesses accesses;
    private final BindingTimes times;
    private final Set<Node> invariant = new LinkedHashSet<>();

    private Invariants(Block body, Accesses accesses, BindingTimes times) {
        this.body = body;
        this.accesses = accesses;
        this.times = times;
    }

    /** In the body's order. */
    static Set<Node> of(Node loop, Accesses accesses, BindingTimes times) {
        Invariants search = new Invariants(loop.body(), accesses, times);
        loop.body().nodes().stream().filter(times::holdsLateWork).forEach(search.invariant::add);
        for (int before = -1; before != search.invariant.size(); ) {
            before = search.invariant.size();
            search.invariant.removeIf(statement -> !search.repeats(statement));
        }
        return search.invariant;
    }

    private boolean repeats(Node statement) {
        boolean[] same = {repeatsItself(statement)};
        statement.blocks().forEach(block -> block.walk(node -> same[0] = same[0] && repeatsItself(node)));
        return same[0];
    }

    private boolean repeatsItself(Node node) {
        for (Node input : node.inputs()) {
            if (input.home() == body && !invariant.contains(input)) {
                return false;
            }
        }
        for (Variable variable : Effects.writes(node)) {
            if (!accesses.isPrivateTo(variable, body) || !isSettled(variable)) {
                return false;
            }
        }
        for (Variable variable : Effects.reads(node)) {
            if (accesses.isWrittenIn(variable, body)
                    && !(accesses.isPrivateTo(variable, body) && isSettled(variable))) {
                return false;
            }
        }
        return true;
    }

    /** Whether only invariant statements change the variable, and all others see it as those leave it. */
    private boolean isSettled(Variable variable) {
        List<Node> writes = accesses.writesOf(variable);
        Node last = writes.get(writes.size() - 1);
        for (Node access : accesses.of(variable)) {
            if (!invariant.contains(accesses.statementOf(access, body)) && !accesses.precedes(last, access)) {
                return false;
            }
        }
        return times.isLate(variable);
    }
}
