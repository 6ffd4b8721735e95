package org.kemiri.internal.simd;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.simd.Step.Kind;

/** Emits one sweep of {@link Fusion} as a vector loop. */
final class FusedSweep {
    private final BlockEmitter block;
    private final Builder builder;
    private final List<Step> sweep;
    private final Map<Node, Node> values = new HashMap<>();

    /** One step for each distinct reduction that is not yet known. */
    private final List<Step> reductions;

    FusedSweep(BlockEmitter block, List<Step> sweep) {
        this.block = block;
        this.sweep = sweep;
        builder = block.builder;
        Map<Object, Step> distinct = new LinkedHashMap<>();
        for (Step step : sweep) {
            if (step.kind == Kind.REDUCTION && block.totals.isNeeded(step)) {
                distinct.putIfAbsent(Totals.key(step), step);
            }
        }
        reductions = List.copyOf(distinct.values());
    }

    void emit(int width) {
        int firstLane = block.totals.claim(reductions);
        builder.vectorLoop(block.length, width, position -> pass(position, firstLane));
        for (Step step : reductions) {
            if (step.reduction().isCompounded()) {
                block.totals.joinLog1p(step);
            }
        }
    }

    private void pass(Node position, int firstLane) {
        for (Step step : sweep) {
            if (step.kind != Kind.REDUCTION) {
                values.put(step.node, lanewise(step.node, fetch(step.node.inputs(), position)));
            }
        }
        for (Step step : sweep) {
            if (step.kind != Kind.REDUCTION && (block.isUsedLater(step.node) || mayBeReadAgain(step.node))) {
                builder.store(block.define(step.node), position, fetch(step.node, position));
            }
        }
        Variable lanes = block.totals.lanes;
        for (int i = 0; i < reductions.size(); i++) {
            Step step = reductions.get(i);
            Node at = Node.of(firstLane + i * Kernels.LANES);
            List<Node> operands = fetch(step.operands, position);
            builder.store(lanes, at, step.reduction().next(builder.load(lanes, at), operands));
        }
    }

    /** A sum of logarithms starts again from its operand if its product overflows. */
    private boolean mayBeReadAgain(Node value) {
        for (Step step : reductions) {
            if (step.reduction().isCompounded() && step.operands.contains(value)) {
                return true;
            }
        }
        return false;
    }

    private List<Node> fetch(List<Node> inputs, Node position) {
        List<Node> fetched = new ArrayList<>(inputs);
        fetched.replaceAll(input -> fetch(input, position));
        return fetched;
    }

    private Node fetch(Node value, Node position) {
        return values.computeIfAbsent(value, unused -> block.fetch(value, position, false));
    }

    /** In the primitives that a vector loop may hold. */
    private static Node lanewise(Node node, List<Node> inputs) {
        Node first = inputs.get(0);
        if (node.is(Basic.LOGISTIC)) {
            return Node.select(first.ge(0), Node.of(1.0), inputs.get(1))
                    .div(inputs.get(1).plus(1));
        } else if (node.is(Basic.SCALE)) {
            return Node.select(first.eq(0), Node.of(0.0), first.times(inputs.get(1)));
        }
        return Node.apply(node.primitive(), inputs);
    }
}
