package org.kemiri.internal.simd;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.simd.Step.Kind;

/** Orders a loop's steps into sweeps over the block, as few as it can, and says for which lengths that pays. */
final class Schedule {
    /** Measured on JDK 17: C2 vectorises a loop only up to about this many operations, an array counting as five. */
    private static final int LOOP_BUDGET = 40;

    /** Cycles to start one sweep: a call, and the scalar iterations before and after a vectorised loop. */
    private static final double SWEEP_CYCLES = 30;

    /** Each is one kernel step, three products that one kernel makes, or the steps of one loop. */
    final List<List<Step>> sweeps = new ArrayList<>();

    /** In the body's order. */
    final List<Step> steps;

    private final Map<Node, Step> producers = new HashMap<>();
    private final Map<Node, Integer> uses = new HashMap<>();
    private final Set<Step> done = new HashSet<>();
    private final List<Step> waiting;

    Schedule(List<Step> steps) {
        this.steps = steps;
        for (Step step : steps) {
            producers.put(step.node, step);
            step.operands.forEach(operand -> uses.merge(operand, 1, Integer::sum));
        }
        waiting = new ArrayList<>(steps);
        waiting.removeIf(step -> step.kind == Kind.LOAD);
        while (!waiting.isEmpty()) {
            if (!takeKernels() && !takeLoop(Kind.ARITHMETIC)) {
                takeLoop(Kind.SCALAR);
            }
            waiting.removeAll(done);
        }
    }

    /** How many steps take the value as an operand. */
    int uses(Node value) {
        return uses.getOrDefault(value, 0);
    }

    private boolean takeKernels() {
        boolean any = false;
        for (Step step : waiting) {
            if (step.isKernel() && isReady(step) && !done.contains(step)) {
                List<Step> sweep = step.isDot() ? withTwoMoreDots(step) : List.of(step);
                done.addAll(sweep);
                add(sweep);
                any = true;
            }
        }
        return any;
    }

    /** Three products that share their first operand if there are that many, else the one. */
    private List<Step> withTwoMoreDots(Step first) {
        List<Step> dots = new ArrayList<>();
        for (Step step : waiting) {
            if (step.isDot()
                    && step.operands.get(0) == first.operands.get(0)
                    && !done.contains(step)
                    && isReady(step)) {
                dots.add(step);
            }
        }
        return dots.size() >= 3 ? dots.subList(0, 3) : List.of(first);
    }

    private boolean takeLoop(Kind kind) {
        List<Step> loop = new ArrayList<>();
        for (Step step : waiting) {
            if (step.kind == kind && isReady(step)) {
                loop.add(step);
                if (kind == Kind.ARITHMETIC && loop.size() + 5 * arrays(loop) > LOOP_BUDGET) {
                    loop.remove(loop.size() - 1);
                    break;
                }
                done.add(step);
            }
        }
        if (!loop.isEmpty()) {
            add(loop);
        }
        return !loop.isEmpty();
    }

    /** The block buffers that a loop reads or writes. */
    private int arrays(List<Step> loop) {
        Map<Node, Integer> usesInside = new HashMap<>();
        loop.forEach(step -> step.operands.forEach(operand -> usesInside.merge(operand, 1, Integer::sum)));
        int written = 0;
        for (Step step : loop) {
            Integer inside = usesInside.remove(step.node);
            written += uses(step.node) > (inside == null ? 0 : inside) ? 1 : 0;
        }
        return written + usesInside.size();
    }

    private boolean isReady(Step step) {
        for (Node operand : step.operands) {
            Step producer = producers.get(operand);
            if (producer != null && producer.kind != Kind.LOAD && !done.contains(producer)) {
                return false;
            }
        }
        return done.containsAll(step.after);
    }

    private void add(List<Step> sweep) {
        for (Step step : sweep) {
            for (Node operand : step.operands) {
                Step producer = producers.get(operand);
                if (producer != null && producer.kind == Kind.LOAD && done.add(producer)) {
                    sweeps.add(List.of(producer));
                }
            }
        }
        sweeps.add(sweep);
    }

    /** The least length at which blocks beat the scalar loop, from rough cycles per element; infinite if none does. */
    double breakEven(List<Node> body) {
        double saving = 0;
        for (Node node : body) {
            saving += scalarCycles(node);
        }
        for (List<Step> sweep : sweeps) {
            Step first = sweep.get(0);
            if (first.kind == Kind.SCALAR) {
                saving -= 0.5 * arrays(sweep);
                for (Step step : sweep) {
                    saving -= scalarCycles(step.node);
                }
            } else {
                saving -= 0.15 * (first.kind == Kind.LOAD ? 1 : arrays(sweep)) + scalarCycles(first.node) / 16;
            }
        }
        return saving > 0.25 ? SWEEP_CYCLES * sweeps.size() / saving : Double.POSITIVE_INFINITY;
    }

    private static double scalarCycles(Node node) {
        boolean special = node.op() == Op.PRIMITIVE && !(node.primitive() instanceof Basic);
        boolean exponential = node.is(Basic.EXP) || node.is(Basic.ODDS) || node.is(Basic.EXPM1) || node.is(Basic.POW);
        if (special || exponential || node.is(Basic.LOG) || node.is(Basic.LOG1P)) {
            return 25;
        }
        boolean divides = node.is(Basic.DIVIDE) || node.is(Basic.SQRT) || node.is(Basic.LOGISTIC);
        return divides ? 5 : node.op() == Op.PRIMITIVE && !node.is(Basic.SELECT) ? 0.35 : 0.7;
    }
}
