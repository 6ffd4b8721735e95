package org.kemiri.internal.analysis;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;

/** One term of a sum: a constant factor times a value. */
public record Summand(double factor, Node value) {
    /** Sums nested deeper than this are split whatever they hold, which keeps the work linear. */
    private static final int DEEPEST_PLAIN_SUM = 4;

    /**
     * The terms of a statement's last input, in order. A partial sum that is used elsewhere stays whole. So does one like
     * {@code time[i] - onset}: it may cancel exactly, where separate totals of its operands would not.
     */
    public static List<Summand> of(Node statement, Accesses accesses) {
        List<Summand> terms = new ArrayList<>();
        Deque<Summand> pending = new ArrayDeque<>(List.of(new Summand(1, statement.value())));
        while (!pending.isEmpty()) {
            Summand term = pending.pop();
            Node node = term.value;
            if (node.home() != statement.home() || accesses.usersOf(node).size() > 1) {
                terms.add(term);
            } else if (isSum(node) && !mayCancel(node)) {
                pending.push(new Summand(node.is(Basic.ADD) ? term.factor : -term.factor, node.input(1)));
                pending.push(new Summand(term.factor, node.input(0)));
            } else if (node.is(Basic.NEGATE)) {
                pending.push(new Summand(-term.factor, node.input(0)));
            } else if (node.is(Basic.MULTIPLY) && isModerate(node.input(1))) {
                pending.push(new Summand(term.factor * node.input(1).constant(), node.input(0)));
            } else {
                terms.add(term);
            }
        }
        return terms;
    }

    private static boolean isSum(Node node) {
        return node.is(Basic.ADD) || node.is(Basic.SUBTRACT);
    }

    /** A residual {@code y[i] - mean}, or a sum of values as they are stored. */
    private static boolean mayCancel(Node sum) {
        return (sum.is(Basic.SUBTRACT) && isElement(sum.input(0))) || isPlainSum(sum, sum.home(), DEEPEST_PLAIN_SUM);
    }

    private static boolean isElement(Node node) {
        return node.op() == Op.READ && node.variable().isBuffer();
    }

    /** Whether the block's only work on it is to add up elements, and values from outside. */
    private static boolean isPlainSum(Node node, Block block, int depth) {
        if (node.home() != block || isElement(node)) {
            return true;
        }
        return depth > 0
                && isSum(node)
                && isPlainSum(node.input(0), block, depth - 1)
                && isPlainSum(node.input(1), block, depth - 1);
    }

    private static boolean isModerate(Node factor) {
        return factor.isConstant() && Math.abs(Math.getExponent(factor.constant())) < 16;
    }
}
