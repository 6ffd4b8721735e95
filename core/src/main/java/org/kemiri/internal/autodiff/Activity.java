package org.kemiri.internal.autodiff;

import java.util.LinkedHashSet;
import java.util.Set;
import org.kemiri.internal.analysis.Effects;
import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;

/** What can vary smoothly with the independent variable: real values, variables, and the statements that change those. */
final class Activity {
    private final Set<Node> nodes = new LinkedHashSet<>();
    private final Set<Variable> variables = new LinkedHashSet<>();

    Activity(Block procedure, Variable independent) {
        variables.add(independent);
        for (int known = 0; known < variables.size(); ) {
            known = variables.size();
            spread(procedure);
        }
    }

    private boolean spread(Block block) {
        boolean changesAny = false;
        for (Node node : block.nodes()) {
            boolean active = false;
            for (Block nested : node.blocks()) {
                active |= spread(nested);
            }
            if (node.op() == Op.PRIMITIVE || node.op() == Op.READ) {
                active = node.type() == Type.REAL && !node.is(Basic.DETACH) && usesActive(node);
            } else {
                for (Variable variable : Effects.writes(node)) {
                    if (variable.type() == Type.REAL && usesActive(node)) {
                        variables.add(variable);
                    }
                    active |= variables.contains(variable);
                }
                changesAny |= active;
            }
            if (active) {
                nodes.add(node);
            }
        }
        return changesAny;
    }

    private boolean usesActive(Node node) {
        for (Node input : node.inputs()) {
            if (nodes.contains(input)) {
                return true;
            }
        }
        for (Variable variable : Effects.reads(node)) {
            if (variables.contains(variable)) {
                return true;
            }
        }
        return false;
    }

    boolean isActive(Node node) {
        return nodes.contains(node);
    }

    boolean isActive(Variable variable) {
        return variables.contains(variable);
    }

    Set<Variable> variables() {
        return variables;
    }
}
