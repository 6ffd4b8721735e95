package org.kemiri.internal.dist;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;

/**
 * A log density as a list of terms. When constants are dropped, a term that reads only data is left out, which is Stan's
 * rule; families split their terms as Stan does, so that {@code lp__} agrees.
 */
final class Terms {
    private final List<Node> kept = new ArrayList<>();
    private final List<Node> corrections = new ArrayList<>();
    private final Set<Node> data = new HashSet<>();
    private final Set<Node> varying = new HashSet<>();
    private final boolean dropsConstants;
    private boolean dropped;

    /** Keeps every term. */
    Terms() {
        dropsConstants = false;
    }

    /** Drops the terms that read only those operands that are data. */
    Terms(List<Node> operands, List<Boolean> isData) {
        dropsConstants = true;
        for (int i = 0; i < operands.size(); i++) {
            Node operand = operands.get(i);
            if (isData.get(i)) {
                data.add(operand);
                data.addAll(operand.inputs()); // which folding may expose, as in -(-x)
            } else {
                varying.add(operand);
            }
        }
    }

    void add(Node term) {
        if (keeps(term)) {
            kept.add(term);
        } else {
            dropped = true;
        }
    }

    void add(double constant) {
        add(Node.of(constant));
    }

    /** Adds a term that Stan never drops. */
    void keep(Node term) {
        kept.add(term);
    }

    /** Declares a part of a kept term that Stan drops on its own. A stable formula cannot always be split. */
    void includes(Node part) {
        if (!keeps(part)) {
            corrections.add(part.negate());
        }
    }

    /**
     * Gives the density the value 0 outside its support, and returns the variate to use in the other terms: there, a
     * harmless stand-in.
     */
    Node within(Node supported, Node y, Node standIn) {
        corrections.add(Node.select(supported, Family.ZERO, Family.MINUS_INFINITY));
        Node inside = Node.select(supported, y, standIn);
        if (!keeps(y)) {
            data.add(inside);
        }
        return inside;
    }

    /**
     * Where the condition holds, the terms so far cancel, and {@code total} replaces their sum. Once one of them has
     * been dropped there is nothing for the rest to cancel against, and they stay.
     */
    void replaceWhere(Node condition, Node total) {
        if (!dropped) {
            Node plain = sum(kept);
            kept.clear();
            kept.add(Node.select(condition, total, plain));
        }
    }

    boolean keeps(Node term) {
        if (!dropsConstants) {
            return true;
        }
        Set<Node> seen = new HashSet<>();
        Deque<Node> pending = new ArrayDeque<>(List.of(term));
        while (!pending.isEmpty()) {
            Node node = pending.pop();
            if (varying.contains(node)) {
                return true;
            } else if (!node.isConstant() && !data.contains(node) && seen.add(node)) {
                if (node.op() != Op.PRIMITIVE) {
                    return true;
                }
                pending.addAll(node.inputs());
            }
        }
        return false;
    }

    List<Node> list() {
        List<Node> all = new ArrayList<>(kept);
        all.addAll(corrections);
        return all;
    }

    Node total() {
        return sum(list());
    }

    private static Node sum(List<Node> terms) {
        Node sum = Family.ZERO;
        for (Node term : terms) {
            sum = sum.plus(term);
        }
        return sum;
    }
}
