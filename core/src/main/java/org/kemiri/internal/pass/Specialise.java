package org.kemiri.internal.pass;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Rewriter;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;

/** Turns shared integers into constants: the small sizes and the switches of a data set. */
public final class Specialise extends Rewriter {
    private final Map<Variable, Integer> constants;

    private Specialise(Map<Variable, Integer> constants) {
        this.constants = constants;
    }

    public static Block apply(Block procedure, Map<Variable, Integer> constants) {
        return new Specialise(constants).rewrite(procedure);
    }

    /** The shared integers from which statements of the given kinds compute their inputs. */
    public static List<Variable> deciders(Block procedure, Set<Op> statements) {
        Deque<Node> pending = new ArrayDeque<>();
        procedure.walk(node -> {
            if (statements.contains(node.op())) {
                pending.addAll(node.inputs());
            }
        });
        Set<Node> seen = new HashSet<>();
        List<Variable> deciders = new ArrayList<>();
        while (!pending.isEmpty()) {
            Node node = pending.pop();
            if (node.op().isPure() && node.type() == Type.INT && seen.add(node)) {
                pending.addAll(node.inputs());
                if (node.op() == Op.SHARED) {
                    deciders.add(node.variable());
                }
            }
        }
        return deciders;
    }

    @Override
    protected void visit(Node node) {
        Integer constant = node.op() == Op.SHARED ? constants.get(node.variable()) : null;
        if (constant != null) {
            map(node, Node.of(constant));
        } else {
            super.visit(node);
        }
    }
}
