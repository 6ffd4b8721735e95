package org.kemiri.internal.analysis;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Node;

/** One term of a sum: a constant factor times a value. */
public record Term(double factor, Node value) {
    /** The terms of a statement's last input, in order. A partial sum that is used elsewhere stays whole. */
    public static List<Term> of(Node statement, Accesses accesses) {
        List<Term> terms = new ArrayList<>();
        Deque<Term> pending = new ArrayDeque<>(List.of(new Term(1, statement.value())));
        while (!pending.isEmpty()) {
            Term term = pending.pop();
            Node node = term.value;
            if (node.home() != statement.home() || accesses.usersOf(node).size() > 1) {
                terms.add(term);
            } else if (node.is(Basic.ADD) || node.is(Basic.SUBTRACT)) {
                pending.push(new Term(node.is(Basic.ADD) ? term.factor : -term.factor, node.input(1)));
                pending.push(new Term(term.factor, node.input(0)));
            } else if (node.is(Basic.NEGATE)) {
                pending.push(new Term(-term.factor, node.input(0)));
            } else if (node.is(Basic.MULTIPLY) && isModerate(node.input(1))) {
                pending.push(new Term(term.factor * node.input(1).constant(), node.input(0)));
            } else {
                terms.add(term);
            }
        }
        return terms;
    }

    private static boolean isModerate(Node factor) {
        return factor.isConstant() && Math.abs(Math.getExponent(factor.constant())) < 16;
    }
}
