package org.kemiri.internal.ir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes primitive nodes: promotes their arguments, folds constants, and applies identities that lose no digits. */
final class Folding {
    private Folding() {}

    static Node apply(Primitive primitive, List<Node> given) {
        StaticMethod method = primitive.method();
        List<Node> arguments = method != null ? method.convert(given) : promote((Basic) primitive, given);
        Type type = method != null ? method.resultType() : resultType((Basic) primitive, arguments);
        double[] constants = new double[arguments.size()];
        boolean constant = true;
        for (int i = 0; i < constants.length; i++) {
            constant &= arguments.get(i).isConstant();
            constants[i] = arguments.get(i).constant();
        }
        if (constant) {
            return Node.constant(type, primitive.evaluate(type, constants));
        }
        Node simpler = primitive instanceof Basic basic ? simplify(basic, arguments) : null;
        return simpler != null ? simpler : new Node(Op.PRIMITIVE, type, arguments, primitive, 0, List.of(), null);
    }

    private static List<Node> promote(Basic primitive, List<Node> arguments) {
        int first = primitive == Basic.SELECT ? 1 : 0;
        boolean real = primitive == Basic.DIVIDE || primitive == Basic.LOG1P_EXP || primitive == Basic.INV_LOGIT;
        for (Node argument : arguments.subList(first, arguments.size())) {
            real |= argument.type() == Type.REAL;
        }
        List<Node> promoted = new ArrayList<>(arguments);
        for (int i = first; real && i < promoted.size(); i++) {
            if (promoted.get(i).type() == Type.INT) {
                promoted.set(i, promoted.get(i).toReal());
            }
        }
        if (first == 1) {
            promoted.set(0, promoted.get(0).isTrue());
        }
        return promoted;
    }

    private static Type resultType(Basic primitive, List<Node> arguments) {
        if (primitive.isTest() || primitive == Basic.TO_INT) {
            return Type.INT;
        }
        return primitive == Basic.TO_REAL
                ? Type.REAL
                : arguments.get(arguments.size() - 1).type();
    }

    private static @Nullable Node simplify(Basic primitive, List<Node> arguments) {
        Node x = arguments.get(0);
        Node y = arguments.get(arguments.size() - 1);
        boolean whole = y.type() == Type.INT;
        return switch (primitive) {
            case ADD -> sum(x, y);
            case SUBTRACT -> difference(x, y);
            case MULTIPLY -> product(x, y);
            case DIVIDE -> y.isConstant() && isPowerOfTwo(y.constant()) ? x.times(1 / y.constant()) : null;
            case NEGATE -> x.is(Basic.NEGATE) ? x.input(0) : null;
            case ABS -> x.is(Basic.NEGATE) ? x.input(0).abs() : null;
            case SCALE -> scaled(x, y);
            case POW -> power(x, y);
            case MIN, MAX ->
                x == y || x.isConstant(primitive == Basic.MIN ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY)
                        ? y
                        : null;
            case QUOTIENT -> y.isConstant(1) ? x : null;
            case TO_REAL -> whole ? null : x;
            case TO_INT -> whole ? x : x.is(Basic.TO_REAL) ? x.input(0) : null;
            case IS_FINITE -> x.is(Basic.TO_REAL) ? Node.of(1) : null;
            case LESS -> x == y ? Node.of(0) : null;
            case LESS_OR_EQUAL -> whole && x == y ? Node.of(1) : null;
            case EQUAL -> whole && x == y ? Node.of(1) : y.isConstant(0) && x.isTest() ? x.not() : null;
            case AND -> x.isConstant() ? y.and(x) : y.isConstant(0) ? y : y.isConstant() || x == y ? x : null;
            case OR -> x.isConstant() ? y.or(x) : y.isConstant(1) ? y : y.isConstant() || x == y ? x : null;
            case NOT -> x.is(Basic.NOT) ? x.input(0) : null;
            case SELECT -> selection(x, arguments.get(1), y);
            default -> null;
        };
    }

    /** Constants move to the right and, for integers, outwards: {@code (i + 1) - 1} must become {@code i}. */
    private static @Nullable Node sum(Node x, Node y) {
        if (x.isConstant()) {
            return y.plus(x);
        } else if (y.isConstant(0)) {
            return x;
        } else if (y.is(Basic.NEGATE)) {
            return x.minus(y.input(0));
        } else if (x.is(Basic.NEGATE)) {
            return y.minus(x.input(0));
        } else if (hasOffset(x)) {
            return y.isConstant()
                    ? x.input(0).plus(x.input(1).plus(y))
                    : x.input(0).plus(y).plus(x.input(1));
        }
        return hasOffset(y) ? x.plus(y.input(0)).plus(y.input(1)) : null;
    }

    private static @Nullable Node difference(Node x, Node y) {
        if (y.isConstant() || y.is(Basic.NEGATE)) {
            return x.plus(y.negate());
        } else if (x.isConstant(0)) {
            return y.negate();
        } else if (hasOffset(x)) {
            return x.input(0).minus(y).plus(x.input(1));
        } else if (hasOffset(y)) {
            return x.minus(y.input(1)).minus(y.input(0));
        }
        return x == y && x.type() == Type.INT ? Node.of(0) : null;
    }

    private static boolean hasOffset(Node x) {
        return x.type() == Type.INT && x.is(Basic.ADD) && x.input(1).isConstant();
    }

    /** Signs move outwards, where a sum absorbs them. */
    private static @Nullable Node product(Node x, Node y) {
        if (x.isConstant()) {
            return y.times(x);
        } else if (y.isConstant(1)) {
            return x;
        } else if (y.isConstant(-1)) {
            return x.negate();
        } else if (y.isConstant(0) && y.type() == Type.INT) {
            return y;
        } else if (y.isConstant() && hasOffset(x)) {
            return x.input(0).times(y).plus(x.input(1).times(y));
        } else if (x.is(Basic.NEGATE)) {
            return y.isConstant()
                    ? x.input(0).times(y.negate())
                    : x.input(0).times(y).negate();
        } else if (y.is(Basic.NEGATE)) {
            return x.times(y.input(0)).negate();
        }
        boolean exact = y.isConstant()
                && x.is(Basic.MULTIPLY)
                && x.input(1).isConstant()
                && (isPowerOfTwo(y.constant()) || isPowerOfTwo(x.input(1).constant()));
        return exact ? x.input(0).times(x.input(1).times(y)) : null;
    }

    private static boolean isPowerOfTwo(double x) {
        int exponent = Math.getExponent(x);
        return Math.abs(exponent) < 16 && Math.abs(x) == Math.scalb(1.0, exponent);
    }

    private static @Nullable Node scaled(Node factor, Node x) {
        if (factor.isConstant(0)) {
            return factor;
        }
        return factor.isConstant() || (x.isConstant() && Double.isFinite(x.constant())) ? factor.times(x) : null;
    }

    private static @Nullable Node power(Node base, Node exponent) {
        if (!exponent.isConstant()) {
            return null;
        }
        double power = exponent.constant();
        if (power == 0 || power == 1) {
            return power == 0 ? Node.of(1.0) : base;
        } else if (power == 2 || power == 3) {
            return base.times(base.pow(power - 1));
        }
        return power == -1 || power == -2 ? base.pow(-power).reciprocal() : null;
    }

    private static @Nullable Node selection(Node condition, Node ifTrue, Node ifFalse) {
        if (condition.isConstant() || ifTrue == ifFalse) {
            return condition.isConstant(0) ? ifFalse : ifTrue;
        } else if (ifTrue.isTest() && ifFalse.isTest()) {
            return condition.and(ifTrue).or(condition.not().and(ifFalse));
        }
        return condition.is(Basic.NOT) ? Node.select(condition.input(0), ifFalse, ifTrue) : null;
    }
}
