package org.kemiri.internal.simd;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;

/** The results of one block's reductions, each made once. Those that are made in lanes are joined at the block's end. */
final class Totals {
    /** Eight elements for each reduction that has claimed them. */
    final Variable lanes = Variable.buffer("lanes", Type.REAL, Variable.Scope.LOCAL);

    private final BlockEmitter block;
    private final Map<List<Object>, Node> results = new HashMap<>();
    private final Map<List<Object>, Node> firstLanes = new LinkedHashMap<>();
    private int claimed;

    Totals(BlockEmitter block) {
        this.block = block;
    }

    static List<Object> key(Step step) {
        return List.of(step.reduction(), step.operands);
    }

    boolean isNeeded(Step step) {
        return !step.operands.isEmpty() && !results.containsKey(key(step)) && !firstLanes.containsKey(key(step));
    }

    /** By the plain kernel. */
    void reduce(Step step) {
        if (!isNeeded(step)) {
            return;
        }
        Reduction reduction = step.reduction();
        if (reduction.isCompounded()) {
            List<Variable> operands = List.of(lanes, block.buffer(step.operands.get(0)));
            block.kernel(Reduction.kernel("compound"), 1, operands, Node.of(claim(List.of(step))), block.length);
            joinLog1p(step);
        } else {
            results.put(key(step), block.kernel(reduction.kernel(), 0, buffers(step), reduction.scalars(block.length)));
        }
    }

    private List<Variable> buffers(Step step) {
        List<Variable> buffers = new ArrayList<>();
        step.operands.forEach(value -> buffers.add(block.buffer(value)));
        return buffers;
    }

    /** By one plain kernel, as they share their first operand. */
    void threeDots(List<Step> dots) {
        List<Variable> operands =
                new ArrayList<>(List.of(lanes, block.buffer(dots.get(0).operands.get(0))));
        dots.forEach(dot -> operands.add(block.buffer(dot.operands.get(1))));
        block.kernel(Reduction.kernel("threeDots"), 1, operands, Node.of(claim(dots)), block.length);
    }

    /** Gives each step eight lanes, and returns the position of the first. */
    int claim(List<Step> steps) {
        int first = claimed;
        for (Step step : steps) {
            firstLanes.put(key(step), Node.of(claimed));
            claimed += Kernels.LANES;
        }
        if (claimed > first) {
            block.grow(lanes, Node.of(claimed));
        }
        return first;
    }

    /** A sum of logarithms cannot wait, since it may need its operand again. */
    void joinLog1p(Step step) {
        Node at = Objects.requireNonNull(firstLanes.remove(key(step)));
        List<Variable> operands = buffers(step);
        operands.add(0, lanes);
        results.put(key(step), block.kernel(step.reduction().kernel(), 0, operands, at, block.length));
    }

    void joinLanes() {
        firstLanes.forEach(
                (key, at) -> results.put(key, block.kernel(Reduction.kernel("total"), 0, List.of(lanes), at)));
    }

    Node of(Reduction reduction, List<Node> operands) {
        return Objects.requireNonNull(results.get(List.of(reduction, operands)));
    }
}
