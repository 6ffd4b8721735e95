package org.kemiri.internal.simd;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.kemiri.internal.analysis.Accesses;
import org.kemiri.internal.analysis.Summand;
import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;

/** Turns an addition to a real cell, or to one element, into reductions, one for each term, with invariant factors taken outside. */
final class Sums {
    private Sums() {}

    /** @param isComputedAnyway whether a value will be in a block buffer whatever this sum does */
    static List<Step> steps(Node addition, Accesses accesses, Predicate<Node> isComputedAnyway) {
        List<Step> steps = new ArrayList<>();
        Block body = addition.home();
        for (Summand term : Summand.of(addition, accesses)) {
            List<Node> factors = new ArrayList<>();
            Node core = term.value();
            while (core.home() == body
                    && core.is(Basic.MULTIPLY)
                    && (core.input(0).home() != body || core.input(1).home() != body)) {
                int invariant = core.input(0).home() != body ? 0 : 1;
                factors.add(core.input(invariant));
                core = core.input(1 - invariant);
            }
            if (core.home() != body) {
                factors.add(core);
                steps.add(step(addition, Reduction.SUM, List.of(), term.factor(), factors));
            } else if (core.is(Basic.MULTIPLY) && !isComputedAnyway.test(core)) {
                steps.add(step(addition, Reduction.DOT, core.inputs(), term.factor(), factors));
            } else if (core.is(Basic.MAX) && core.input(1).isConstant(0) && !isComputedAnyway.test(core)) {
                steps.add(step(addition, Reduction.SUM_POSITIVE, List.of(core.input(0)), term.factor(), factors));
            } else if (core.is(Basic.LOG1P) && isNeverNegative(core.input(0)) && !isComputedAnyway.test(core)) {
                steps.add(step(addition, Reduction.SUM_LOG1P, core.inputs(), term.factor(), factors));
            } else if (isLog1pExp(core) && !isComputedAnyway.test(core) && !isComputedAnyway.test(core.input(0))) {
                List<Node> operands = List.of(core.input(0).input(0), core.input(1));
                steps.add(step(addition, Reduction.SUM_LOG1P_EXP, operands, term.factor(), factors));
            } else {
                steps.add(step(addition, Reduction.SUM, List.of(core), term.factor(), factors));
            }
        }
        return steps;
    }

    private static Step step(
            Node addition, Reduction reduction, List<Node> operands, double constant, List<Node> factors) {
        return new Step(reduction, addition, operands, block -> {
            Node sum = operands.isEmpty() ? block.length.toReal() : block.totals.of(reduction, operands);
            for (Node factor : factors) {
                sum = sum.times(block.invariant(factor));
            }
            Node index = addition.index();
            block.builder.access(
                    Op.ADD, addition.variable(), index == null ? null : block.invariant(index), sum.times(constant));
        });
    }

    /** As {@link Basic#definitionByOdds} writes it. */
    private static boolean isLog1pExp(Node value) {
        if (!value.is(Basic.MAX) || !value.input(0).is(Basic.LOG1P)) {
            return false;
        }
        Node odds = value.input(0).input(0);
        return odds.is(Basic.ODDS) && odds.input(0) == value.input(1);
    }

    private static boolean isNeverNegative(Node value) {
        return value.is(Basic.EXP)
                || value.is(Basic.ABS)
                || (value.is(Basic.MULTIPLY) && value.input(0) == value.input(1));
    }
}
