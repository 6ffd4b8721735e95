package org.kemiri.internal.pass;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.analysis.Accesses;
import org.kemiri.internal.analysis.Effects;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Rewriter;
import org.kemiri.internal.ir.Variable;

/** Drops what reaches no output. Whatever can fail, print, draw or never end is an output. */
final class DropDeadCode extends Rewriter {
    private final Accesses accesses;
    private final Set<Node> overwritten = new HashSet<>();
    private final Set<Object> live = new HashSet<>();
    private final Deque<Node> pending = new ArrayDeque<>();

    private DropDeadCode(Block procedure) {
        accesses = new Accesses(procedure);
        findOverwritten(procedure);
        keep(Variable.TARGET);
        procedure.walk(node -> {
            switch (node.op()) {
                case CHECK, PRINT, TEXT, RANDOM, CALL, WHILE -> keep(node);
                default -> {
                    for (Variable variable : Effects.writes(node)) {
                        if (variable.scope() != Variable.Scope.LOCAL) {
                            keep(variable);
                        }
                    }
                }
            }
        });
        while (!pending.isEmpty()) {
            Node node = pending.pop();
            node.inputs().forEach(this::keep);
            Effects.reads(node).forEach(this::keep);
            if (node.home().depth() > 0) {
                keep(accesses.owner(node.home()));
            }
        }
    }

    public static Block apply(Block procedure) {
        return new DropDeadCode(procedure).rewrite(procedure);
    }

    /** Finds the writes that a later one in the same block replaces before anything reads them. */
    private void findOverwritten(Block block) {
        Map<Variable, Set<@Nullable Node>> writtenLater = new HashMap<>();
        for (int i = block.nodes().size() - 1; i >= 0; i--) {
            Node node = block.nodes().get(i);
            if (node.op() == Op.WRITE) {
                if (!writtenLater
                        .computeIfAbsent(node.variable(), unused -> new HashSet<>())
                        .add(node.index())) {
                    overwritten.add(node);
                }
            } else if (!node.op().isPure()) {
                node.blocks().forEach(this::findOverwritten);
                Effects.of(node).touched().forEach(writtenLater::remove);
                // A called function may read any shared buffer.
                writtenLater.keySet().removeIf(variable -> variable.scope() == Variable.Scope.SHARED);
            }
        }
    }

    private void keep(Variable variable) {
        if (live.add(variable)) {
            accesses.writesOf(variable).forEach(this::keep);
        }
    }

    private void keep(Node node) {
        if (!overwritten.contains(node) && live.add(node)) {
            pending.push(node);
        }
    }

    @Override
    protected void visit(Node node) {
        if (live.contains(node)) {
            super.visit(node);
        }
    }
}
