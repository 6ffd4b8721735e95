package org.kemiri.internal.simd;

import java.util.ArrayList;
import java.util.List;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.StaticMethod;

/** How a block of values becomes one number: by a kernel of {@link BlockReductions}, or lane by lane in a fused loop. */
final class Reduction {
    private enum Kind {
        SUM("sum"),
        DOT("dot"),
        POSITIVE("sumPositive"),
        LOG1P("totalLog1p"),
        LOG1P_EXP("totalLog1pExp"),
        OUTSIDE("outside");

        private final String kernel;

        Kind(String kernel) {
            this.kernel = kernel;
        }
    }

    static final Reduction SUM = new Reduction(Kind.SUM, 0, 0);
    static final Reduction DOT = new Reduction(Kind.DOT, 0, 0);
    static final Reduction SUM_POSITIVE = new Reduction(Kind.POSITIVE, 0, 0);
    static final Reduction SUM_LOG1P = new Reduction(Kind.LOG1P, 0, 0);

    /** Its operands are the odds, and their logarithms. */
    static final Reduction SUM_LOG1P_EXP = new Reduction(Kind.LOG1P_EXP, 0, 0);

    private final Kind kind;
    private final double low;
    private final double high;

    private Reduction(Kind kind, double low, double high) {
        this.kind = kind;
        this.low = low;
        this.high = high;
    }

    /** Gives NaN unless every value lies between the bounds, which are included. A test's bounds are both 0 or both 1. */
    static Reduction outside(double low, double high) {
        return new Reduction(Kind.OUTSIDE, low, high);
    }

    static StaticMethod kernel(String name) {
        return StaticMethod.of(BlockReductions.class, name);
    }

    StaticMethod kernel() {
        return kernel(kind.kernel);
    }

    /** Whether it is the log of a product. Then either form fills lanes, and the kernel only joins them. */
    boolean isCompounded() {
        return kind == Kind.LOG1P || kind == Kind.LOG1P_EXP;
    }

    /** What the kernel takes after the operands. */
    Node[] scalars(Node length) {
        List<Node> scalars = new ArrayList<>(kind == Kind.OUTSIDE ? List.of(Node.of(low), Node.of(high)) : List.of());
        scalars.add(length);
        return scalars.toArray(new Node[0]);
    }

    /** One lane's result after one more element. It starts from 0. */
    Node next(Node partial, List<Node> operands) {
        Node x = operands.get(0);
        return switch (kind) {
            case SUM -> partial.plus(x);
            case DOT -> partial.plus(x.times(operands.get(1)));
            case POSITIVE -> partial.plus(Node.select(x.lt(0), Node.of(0.0), x));
            case LOG1P, LOG1P_EXP -> partial.times(x.plus(1)).plus(x);
            case OUTSIDE -> flagged(partial, x);
        };
    }

    /** On JDK 17 a comparison and a selection cost twice as much as two steps of arithmetic. */
    private Node flagged(Node partial, Node x) {
        if (low == Double.NEGATIVE_INFINITY && high == Double.POSITIVE_INFINITY) {
            return partial.plus(x.abs());
        } else if (low == -Double.MAX_VALUE && high == Double.MAX_VALUE) {
            return partial.plus(x.minus(x));
        }
        return Node.select(isWithin(x), partial, Node.of(Double.NaN));
    }

    private Node isWithin(Node x) {
        if (x.isTest()) {
            return low == 1 ? x : x.not();
        }
        Node above = low == Double.NEGATIVE_INFINITY ? Node.of(1) : x.ge(Node.of(low));
        return high == Double.POSITIVE_INFINITY ? above : above.and(x.le(high));
    }
}
