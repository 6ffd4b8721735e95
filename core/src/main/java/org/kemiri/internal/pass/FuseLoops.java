package org.kemiri.internal.pass;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.analysis.Accesses;
import org.kemiri.internal.analysis.Effects;
import org.kemiri.internal.analysis.LoopDependence;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Rewriter;
import org.kemiri.internal.ir.Variable;

/**
 * Sinks a loop that fills a buffer into the next loop that uses it, element by element. A named vector that is used once
 * then needs no storage, however many statements built it.
 */
public final class FuseLoops extends Rewriter {
    private final Accesses accesses;
    private final Map<Node, List<Node>> groups = new HashMap<>();
    private final Map<Node, Effects> effects = new HashMap<>();
    private final Set<Node> sunk = new HashSet<>();

    private FuseLoops(Block procedure) {
        accesses = new Accesses(procedure);
    }

    public static Block apply(Block procedure) {
        return new FuseLoops(procedure).rewrite(procedure);
    }

    @Override
    protected void block(Block block) {
        List<Node> statements = new ArrayList<>(block.nodes());
        statements.removeIf(node -> node.op().isPure());
        for (int i = 0; i < statements.size(); i++) {
            Node producer = statements.get(i);
            if (LoopDependence.isParallel(producer)
                    && !effects(producer).written.contains(Variable.TARGET)) {
                Node consumer = firstToConflict(producer, statements.subList(i + 1, statements.size()));
                if (consumer != null && canFuse(producer, consumer)) {
                    group(consumer).addAll(0, group(producer));
                    group(producer).forEach(effects(consumer)::include);
                    sunk.add(producer);
                }
            }
        }
        super.block(block);
    }

    @Override
    protected void visit(Node node) {
        if (node.op() != Op.FOR) {
            super.visit(node);
        } else if (!sunk.contains(node)) {
            builder.loop(value(node.input(0)), index -> group(node).forEach(loop -> body(loop, index)));
        }
    }

    private List<Node> group(Node loop) {
        return groups.computeIfAbsent(loop, unused -> new ArrayList<>(List.of(loop)));
    }

    private Effects effects(Node statement) {
        return effects.computeIfAbsent(statement, Effects::of);
    }

    private @Nullable Node firstToConflict(Node producer, List<Node> later) {
        Set<Variable> touched = effects(producer).touched();
        for (Node statement : later) {
            if (effects(statement).observable) {
                return null;
            }
            for (Variable variable : touched) {
                if (effects(producer).conflictsOn(variable, effects(statement))) {
                    return statement;
                }
            }
        }
        return null;
    }

    private boolean canFuse(Node producer, Node consumer) {
        if (!LoopDependence.isParallel(consumer) || consumer.input(0) != producer.input(0)) {
            return false;
        }
        List<Node> both = new ArrayList<>(group(producer));
        both.addAll(group(consumer));
        boolean addsToTarget = effects(consumer).written.contains(Variable.TARGET);
        Node last = consumer.body().nodes().get(consumer.body().nodes().size() - 1);
        for (Variable variable : effects(producer).touched()) {
            if (effects(producer).conflictsOn(variable, effects(consumer))
                    && !LoopDependence.keepToOwnElements(both, variable)) {
                return false;
            }
            // A loop that only adds to the target gets its gradient in the same pass: keep it that way.
            List<Node> uses = accesses.of(variable);
            if (addsToTarget
                    && effects(producer).written.contains(variable)
                    && accesses.precedes(last, uses.get(uses.size() - 1))) {
                return false;
            }
        }
        return true;
    }
}
