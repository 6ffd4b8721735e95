package org.kemiri.internal.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.math.Elementary;

/** The primitives that the passes understand and that have SIMD forms. Arithmetic serves integers and reals alike. */
public enum Basic implements Primitive {
    ADD,
    SUBTRACT,
    MULTIPLY,
    /** Of reals. */
    DIVIDE,
    NEGATE,
    ABS,
    MIN,
    MAX,
    SQRT(Math.class, "sqrt"),
    EXP(Math.class, "exp"),
    LOG(Math.class, "log"),
    LOG1P(Elementary.class, "log1p"),
    EXPM1(Elementary.class, "expm1"),
    POW(Scalars.class, "pow"),
    /** log(1 + exp(x)). */
    LOG1P_EXP,
    INV_LOGIT,
    /** log(exp(x) + exp(y)), where x - y is finite. */
    LOG_SUM_EXP,
    /** {@link #INV_LOGIT} of x, given also exp(-|x|). It appears only after differentiation. */
    LOGISTIC(Scalars.class, "logistic"),
    /** exp(x), with x held to {@link Scalars#LARGEST_LOG_ODDS}. It too appears only after differentiation. */
    ODDS(Scalars.class, "odds"),
    FLOOR(Math.class, "floor"),
    /** Truncates towards zero, and gives 0 for a divisor of 0. */
    QUOTIENT(Scalars.class, "quotient"),
    REMAINDER(Scalars.class, "remainder"),
    /** A product that is 0 whenever its first factor is, even if the second is infinite or NaN. */
    SCALE(Scalars.class, "scale"),
    /** Its argument, as a constant to autodiff. */
    DETACH,
    /** Its first argument, the log of the sum of the exponentials of some values. The others are their largest and their count. */
    LOG_TOTAL,
    TO_REAL,
    TO_INT,
    LESS,
    LESS_OR_EQUAL,
    EQUAL,
    IS_FINITE(Scalars.class, "isFinite"),
    AND,
    OR,
    /** Its argument, which the compiler may assume to be false if it checks that. */
    RARELY,
    NOT,
    SELECT;

    @SuppressWarnings("ImmutableEnumChecker") // it only caches a lookup
    private final @Nullable StaticMethod method;

    Basic() {
        method = null;
    }

    Basic(Class<?> owner, String name) {
        method = StaticMethod.of(owner, name);
    }

    @Override
    public @Nullable StaticMethod method() {
        return method;
    }

    /** Whether the result is 0 or 1. */
    public boolean isTest() {
        return compareTo(LESS) >= 0 && compareTo(NOT) <= 0;
    }

    /** Whether it costs about as much as a load from memory. */
    public boolean isCheap() {
        return switch (this) {
            case DIVIDE,
                    SQRT,
                    EXP,
                    LOG,
                    LOG1P,
                    EXPM1,
                    POW,
                    LOG1P_EXP,
                    INV_LOGIT,
                    LOG_SUM_EXP,
                    LOGISTIC,
                    ODDS,
                    QUOTIENT,
                    REMAINDER -> false;
            default -> true;
        };
    }

    /** Whether it has a {@link #definition}. */
    public boolean isDefined() {
        return this == LOG1P_EXP || this == INV_LOGIT || this == LOG_SUM_EXP;
    }

    /** The logistic primitives in simpler ones, where y is 0 for those of one argument. All share one exponential. */
    public Node definition(Node x, Node y) {
        Node small = x.minus(y).abs().negate().exp();
        return this == INV_LOGIT ? Node.apply(LOGISTIC, x, small) : x.max(y).plus(small.log1p());
    }

    /**
     * A cheaper definition of {@link #LOG1P_EXP} and {@link #INV_LOGIT}, which needs no comparison but shares nothing with
     * their values at -x.
     */
    public Node definitionByOdds(Node x) {
        Node odds = Node.apply(ODDS, x);
        return this == INV_LOGIT ? odds.div(odds.plus(1)) : odds.log1p().max(x);
    }

    @Override
    public double evaluate(Type result, double[] arguments) {
        double x = arguments[0];
        double y = arguments.length > 1 ? arguments[1] : 0;
        boolean whole = result == Type.INT;
        return switch (this) {
            case ADD -> whole ? (int) x + (int) y : x + y;
            case SUBTRACT -> whole ? (int) x - (int) y : x - y;
            case MULTIPLY -> whole ? (double) ((int) ((long) x * (long) y)) : x * y;
            case DIVIDE -> x / y;
            case NEGATE -> whole ? -(int) x : -x;
            case ABS -> whole ? Math.abs((int) x) : Math.abs(x);
            case MIN -> Math.min(x, y);
            case MAX -> Math.max(x, y);
            case DETACH, LOG_TOTAL, RARELY, TO_REAL -> x;
            case LOG1P_EXP, INV_LOGIT, LOG_SUM_EXP ->
                definition(Node.of(x), Node.of(y)).constant();
            case TO_INT -> (int) x;
            case LESS -> x < y ? 1 : 0;
            case LESS_OR_EQUAL -> x <= y ? 1 : 0;
            case EQUAL -> x == y ? 1 : 0;
            case AND -> (int) x & (int) y;
            case OR -> (int) x | (int) y;
            case NOT -> 1 - x;
            case SELECT -> x != 0 ? y : arguments[2];
            default -> Primitive.super.evaluate(result, arguments);
        };
    }

    @Override
    public @Nullable Node partial(int position, List<Node> arguments, Node result) {
        Node x = arguments.get(0);
        Node last = arguments.get(arguments.size() - 1);
        Node zero = Node.of(0.0);
        Node one = Node.of(1.0);
        return switch (this) {
            case ADD -> one;
            case LOG_TOTAL -> position == 0 ? one : null;
            case SUBTRACT -> position == 0 ? one : one.negate();
            case MULTIPLY, SCALE -> position == 0 ? last : x;
            case DIVIDE ->
                position == 0 ? one.div(last) : result.times(one.div(last)).negate();
            case NEGATE -> one.negate();
            case ABS -> Node.select(x.lt(0), one.negate(), Node.select(x.gt(0), one, zero));
            case MIN -> (position == 0 ? x.le(last) : last.lt(x)).toReal();
            case MAX -> (position == 0 ? x.ge(last) : last.gt(x)).toReal();
            case SQRT -> Node.of(0.5).div(result);
            case EXP -> result;
            case LOG -> one.div(x);
            case LOG1P -> one.div(x.plus(1));
            case EXPM1 -> x.exp();
            case POW -> position == 0 ? last.scale(x.pow(last.minus(1))) : result.scale(x.log());
            case LOG1P_EXP -> Node.apply(INV_LOGIT, x);
            case LOG_SUM_EXP ->
                Node.apply(
                        INV_LOGIT, position == 0 ? x.minus(last) : x.minus(last).negate());
            case INV_LOGIT -> result.times(Node.apply(INV_LOGIT, x.negate()));
            case SELECT -> (position == 1 ? x : x.not()).toReal();
            default -> null;
        };
    }
}
