package org.kemiri.internal.analysis;

import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;

/** How the passes of a loop depend on one another. */
public final class Loops {
    /** Addresses are short expressions; the limit keeps the search cheap on anything else. */
    private static final int DEEPEST_ADDRESS = 12;

    private Loops() {}

    /**
     * Whether the node is a {@code FOR} loop of straight-line code whose passes may run in any order: each variable that
     * it changes is only added to, or is a buffer of which each pass touches one element of its own.
     */
    public static boolean isParallel(Node loop) {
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
        Effects effects = Effects.of(loop);
        Map<Variable, Node> elements = new IdentityHashMap<>();
        for (Node node : loop.body().nodes()) {
            if (node.hasVariable() && effects.conflictsOn(node.variable(), effects)) {
                Node index = node.index();
                if (index == null
                        || !movesSteadily(index, loop.body())
                        || elements.computeIfAbsent(node.variable(), unused -> index) != index) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Whether each pass gives another value. */
    public static boolean movesSteadily(Node address, Block body) {
        Node stride = stride(address, body);
        return stride != null && stride.isConstant() && !stride.isConstant(0);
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
