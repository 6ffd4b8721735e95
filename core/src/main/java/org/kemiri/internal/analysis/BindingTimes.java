package org.kemiri.internal.analysis;

import java.util.HashSet;
import java.util.Set;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.RoutineCall;
import org.kemiri.internal.ir.Variable;

/**
 * Tells the <em>early</em> nodes of a density, which the data alone decides, from the <em>late</em> ones. An early loop or
 * branch may hold late nodes; everything in a late one is late.
 */
public final class BindingTimes {
    private final Block procedure;
    private final Accesses accesses;
    private final Set<Object> late = new HashSet<>();

    private final boolean innerLoopsAreLate;
    private final Set<String> lateInputs;

    public BindingTimes(Block procedure, boolean innerLoopsAreLate, Set<String> lateInputs) {
        this.lateInputs = lateInputs;
        this.procedure = procedure;
        this.innerLoopsAreLate = innerLoopsAreLate;
        accesses = new Accesses(procedure);
        late.add(Variable.TARGET);
        for (int known = 0; known < late.size(); ) {
            known = late.size();
            spread(procedure, false);
        }
    }

    public boolean isLate(Node node) {
        return late.contains(node);
    }

    /** Whether the node is late, or is a loop or a branch with a late node in it. */
    public boolean holdsLateWork(Node node) {
        boolean[] found = {isLate(node)};
        if (!found[0]) {
            node.blocks().forEach(block -> block.walk(inner -> found[0] |= isLate(inner)));
        }
        return found[0];
    }

    public boolean isLate(Variable variable) {
        return variable.scope() == Variable.Scope.PORT || late.contains(variable);
    }

    /** Whether the variable still holds what the node read when the procedure ends. */
    public boolean isFinal(Node read) {
        return accesses.isFinalAt(read.variable(), read, procedure);
    }

    private boolean spread(Block block, boolean underLateControl) {
        boolean any = false;
        for (Node node : block.nodes()) {
            boolean isLate = underLateControl || isLate(node) || mustBeLate(node);
            if (isLate) {
                markLate(node);
            }
            for (Block nested : node.blocks()) {
                if (spread(nested, isLate)) {
                    any = true;
                    if (node.op() == Op.WHILE) {
                        markLate(node);
                    }
                }
            }
            any |= isLate;
        }
        return any;
    }

    private boolean mustBeLate(Node node) {
        if (innerLoopsAreLate && node.op() == Op.FOR && node.home().loopDepth() > 0) {
            return true;
        }
        for (Node input : node.inputs()) {
            if (isLate(input)) {
                return true;
            }
        }
        for (Variable variable : Effects.reads(node)) {
            if (isLate(variable)) {
                return true;
            }
        }
        for (Variable variable : Effects.writes(node)) {
            if (isLate(variable)) {
                return true;
            }
        }
        if (node.op() == Op.CALL) {
            RoutineCall call = node.subject(RoutineCall.class);
            String input = call.routine().input();
            return input != null
                    ? lateInputs.contains(input)
                    : !call.routine().isPure() || !call.functions().isEmpty();
        } else if (node.op() == Op.SHARED) {
            return isLate(node.variable());
        }
        return node.op() == Op.RANDOM || node.op() == Op.PRINT;
    }

    private void markLate(Node node) {
        if (!late.add(node)) {
            return;
        }
        if (node.op() == Op.FOR) {
            late.add(node.body().index());
        }
        late.addAll(Effects.writes(node));
        for (Variable variable : Effects.reads(node)) {
            // Late code sees an early buffer as binding leaves it.
            if (!variable.isBuffer() || !accesses.isFinalAt(variable, node, procedure)) {
                late.add(variable);
            }
        }
    }
}
