package org.kemiri.internal.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;

/** How the passes of a loop depend on one another. */
public final class LoopDependence {
    /** Addresses are short expressions; the limit keeps the search cheap on anything else. */
    private static final int DEEPEST_ADDRESS = 12;

    private LoopDependence() {}

    /** Whether the node is a {@code FOR} loop of arithmetic, accesses and checks alone. */
    public static boolean isStraight(Node loop) {
        if (loop.op() != Op.FOR) {
            return false;
        }
        for (Node node : loop.body().nodes()) {
            switch (node.op()) {
                case PRIMITIVE, READ, WRITE, ADD, CHECK -> {}
                default -> {
                    return false;
                }
            }
        }
        return true;
    }

    /**
     * Whether the node is a straight loop whose passes may run in any order: each variable that it changes is only added
     * to, or is a buffer of which each pass touches elements of its own.
     */
    public static boolean isParallel(Node loop) {
        if (!isStraight(loop)) {
            return false;
        }
        Effects effects = Effects.of(loop);
        for (Variable variable : effects.written) {
            if (effects.conflictsOn(variable, effects) && !keepToOwnElements(List.of(loop), variable)) {
                return false;
            }
        }
        return true;
    }

    /** Whether, over these sibling loops, no element of the variable is touched in passes with different indices. */
    public static boolean keepToOwnElements(List<Node> loops, Variable variable) {
        Node firstBase = null;
        int lowest = Integer.MAX_VALUE;
        int highest = Integer.MIN_VALUE;
        for (Node loop : loops) {
            for (Node node : loop.body().nodes()) {
                if (node.hasVariable() && node.variable() == variable) {
                    Address address = Address.of(node.index());
                    Node base = address.base();
                    Node stride = base == null ? null : stride(base, loop.body());
                    if (base == null || stride == null || !stride.isConstant()) {
                        return false;
                    }
                    firstBase = firstBase == null ? base : firstBase;
                    lowest = Math.min(lowest, address.offset());
                    highest = Math.max(highest, address.offset());
                    if ((double) highest - lowest >= Math.abs(stride.constant()) || !isSameAddress(firstBase, base)) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    /** Whether two steady addresses are one expression of their own loops' indices. */
    private static boolean isSameAddress(Node first, Node second) {
        if (first == second) {
            return true;
        } else if (first.op() == Op.INDEX && second.op() == Op.INDEX) {
            return first.home().depth() == second.home().depth();
        }
        return first.op() == Op.PRIMITIVE
                && second.is(first.primitive())
                && first.inputs().size() <= 2
                && isSameAddress(first.input(0), second.input(0))
                && isSameAddress(first.value(), second.value());
    }

    /** A value that has a {@link #stride}, in the pass with the given index. */
    public static Node addressAt(Node value, Block body, Node index, UnaryOperator<Node> invariants) {
        if (value.home() != body) {
            return invariants.apply(value);
        } else if (value == body.index()) {
            return index;
        }
        List<Node> inputs = new ArrayList<>(value.inputs());
        inputs.replaceAll(input -> addressAt(input, body, index, invariants));
        return Node.apply(value.primitive(), inputs);
    }

    /** How much an integer grows from one pass to the next, or null if that varies. */
    public static @Nullable Node stride(Node value, Block body) {
        return stride(value, body, DEEPEST_ADDRESS);
    }

    private static @Nullable Node stride(Node value, Block body, int depth) {
        if (!body.encloses(value.home())) {
            return Node.of(0);
        } else if (value == body.index()) {
            return Node.of(1);
        } else if (value.op() != Op.PRIMITIVE || value.type() != Type.INT || depth == 0) {
            return null;
        }
        Node first = stride(value.input(0), body, depth - 1);
        Node last = first == null ? null : stride(value.value(), body, depth - 1);
        if (first == null || last == null) {
            return null;
        } else if (value.is(Basic.ADD) || value.is(Basic.SUBTRACT)) {
            return Node.apply(value.primitive(), first, last);
        } else if (value.is(Basic.NEGATE)) {
            return first.negate();
        } else if (value.is(Basic.MULTIPLY) && !body.encloses(value.input(0).home())) {
            return last.times(value.input(0));
        }
        return value.is(Basic.MULTIPLY) && !body.encloses(value.value().home()) ? first.times(value.value()) : null;
    }
}
