package org.kemiri.internal.solve;

import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Function;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Rewriter;
import org.kemiri.internal.ir.RoutineCall;
import org.kemiri.internal.ir.Special;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.pass.Simplify;

/**
 * Turns a function into one that hashes its decisions into the first element of its output: every comparison and
 * rounding of reals, and the side of every kink, peak and soft step. A function that makes none sets the second,
 * and one that is also rational in its reals, and ignores the first of them, sets the third.
 */
record Decisions() implements Function.Derivation {
    private static final Node HASH = Node.of(0);
    private static final Node NONE = Node.of(1);
    private static final Node FEATURELESS = Node.of(2);

    @Override
    public boolean needsCare(double[] output) {
        return false;
    }

    @Override
    public Block apply(Block function, boolean careful) {
        Hasher hasher = new Hasher();
        Block hashing = hasher.rewrite(function);
        return hasher.decides
                ? hashing
                : Builder.procedure(builder -> {
                    builder.store(Function.OUTPUT, NONE, Node.of(1.0));
                    builder.store(
                            Function.OUTPUT, FEATURELESS, Node.of(isFeatureless(Simplify.apply(function)) ? 1 : 0));
                });
    }

    private static boolean isFeatureless(Block function) {
        boolean[] featureless = {true};
        function.walk(node -> featureless[0] &= switch (node.op()) {
            case READ -> node.variable() != Function.ARGUMENTS || !node.input(0).isConstant(0);
            case CALL -> node.subject(RoutineCall.class).routine().isProduct();
            case PRIMITIVE ->
                node.type() == Type.INT
                        || node.is(Basic.DIVIDE)
                        || (node.primitive() instanceof Basic basic && basic.isCheap());
            default -> true;
        });
        return featureless[0];
    }

    private static final class Hasher extends Rewriter {
        boolean decides;

        @Override
        protected void visit(Node node) {
            super.visit(node);
            Node decision = node.op() == Op.PRIMITIVE && node.input(0).type() == Type.REAL ? decision(node) : null;
            if (decision != null) {
                decides = true;
                // An expanding map of [0, 1), so that no earlier decision fades.
                Node mixed = builder.load(Function.OUTPUT, HASH)
                        .plus(decision.toReal().times(Math.E))
                        .plus(0.1)
                        .times(Math.PI);
                builder.store(Function.OUTPUT, HASH, mixed.minus(mixed.floor()));
            }
        }

        private @Nullable Node decision(Node node) {
            Node x = value(node.input(0));
            Node y = value(node.input(node.inputs().size() - 1));
            if (node.primitive() instanceof Special special) {
                return switch (special) {
                    case CEIL, ROUND, TRUNC -> value(node);
                    case FMOD -> Special.ROUND.of(x.minus(value(node)).div(y));
                    case TANH, ATAN, ERF, ERFC, PHI, COSH -> x.lt(0);
                    default -> null;
                };
            }
            return !(node.primitive() instanceof Basic basic)
                    ? null
                    : switch (basic) {
                        case LESS, LESS_OR_EQUAL, FLOOR, TO_INT -> value(node);
                        case MIN, MAX -> x.lt(y);
                        case ABS, POW, INV_LOGIT, LOG1P_EXP -> x.lt(0);
                        case MULTIPLY -> node.input(0).equals(node.input(1)) ? x.lt(0) : null;
                        case ADD -> isLogisticSum(node) ? value(node).lt(2) : null;
                        default -> null;
                    };
        }

        /** 1 + exp(x). */
        private static boolean isLogisticSum(Node sum) {
            return sum.inputs().stream().anyMatch(term -> term.isConstant(1))
                    && sum.inputs().stream().anyMatch(term -> term.is(Basic.EXP));
        }
    }
}
