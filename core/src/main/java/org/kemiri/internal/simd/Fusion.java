package org.kemiri.internal.simd;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.simd.Step.Kind;

/**
 * Joins the arithmetic, choices and reductions of a schedule into loops of Vector API calls. All other sweeps keep their
 * order, and so their rounding.
 */
final class Fusion {
    /** Vector operations in one loop. On JDK 17 a much longer one exhausts the inlining budget, and boxes its vectors. */
    private static final int LOOP_BUDGET = 45;

    private final List<List<Step>> sweeps = new ArrayList<>();
    private final List<Step> loop = new ArrayList<>();
    private final Set<Node> results = new HashSet<>();
    private final Set<Node> inRegisters = new HashSet<>();
    private int operations;

    private Fusion() {}

    static List<List<Step>> of(List<List<Step>> plain) {
        Fusion fusion = new Fusion();
        for (List<Step> sweep : plain) {
            if (sweep.get(0).isFusable()) {
                sweep.forEach(fusion::join);
            } else {
                fusion.pass(sweep);
            }
        }
        fusion.endLoop();
        return fusion.sweeps;
    }

    private void join(Step step) {
        if (operations + cost(step) > LOOP_BUDGET) {
            endLoop();
        }
        operations += cost(step);
        loop.add(step);
        results.add(step.node);
        inRegisters.add(step.node);
        inRegisters.addAll(step.node.inputs());
        inRegisters.addAll(step.operands);
    }

    private int cost(Step step) {
        int cost = step.kind == Kind.ARITHMETIC ? 1 : 4;
        for (Node input : step.kind == Kind.REDUCTION ? step.operands : step.node.inputs()) {
            cost += inRegisters.contains(input) ? 0 : 1;
        }
        return cost;
    }

    /** A sweep goes ahead of the open loop unless it needs a result of it. */
    private void pass(List<Step> sweep) {
        for (Step step : sweep) {
            for (Node operand : step.operands) {
                if (results.contains(operand)) {
                    endLoop();
                }
            }
        }
        sweeps.add(sweep);
    }

    private void endLoop() {
        if (!loop.isEmpty()) {
            sweeps.add(List.copyOf(loop));
        }
        loop.clear();
        results.clear();
        inRegisters.clear();
        operations = 0;
    }
}
