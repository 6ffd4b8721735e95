package org.kemiri.internal.ir;

/** The expression-building half of {@link Node}. Nothing here has an effect or needs a builder. */
public abstract sealed class Arithmetic permits Node {
    abstract Node self();

    public Node plus(Node other) {
        return Node.apply(Basic.ADD, self(), other);
    }

    public Node plus(int other) {
        return plus(Node.of(other));
    }

    public Node plus(double other) {
        return plus(Node.of(other));
    }

    public Node minus(Node other) {
        return Node.apply(Basic.SUBTRACT, self(), other);
    }

    public Node minus(int other) {
        return minus(Node.of(other));
    }

    public Node minus(double other) {
        return minus(Node.of(other));
    }

    public Node times(Node other) {
        return Node.apply(Basic.MULTIPLY, self(), other);
    }

    public Node times(int other) {
        return times(Node.of(other));
    }

    public Node times(double other) {
        return times(Node.of(other));
    }

    /** Real division, of integers too. */
    public Node div(Node other) {
        return Node.apply(Basic.DIVIDE, self(), other);
    }

    public Node div(int other) {
        return div(Node.of(other));
    }

    public Node div(double other) {
        return div(Node.of(other));
    }

    /** Integer division, towards zero. The caller checks the divisor. */
    public Node quotient(Node other) {
        return Node.apply(Basic.QUOTIENT, self(), other);
    }

    public Node remainder(Node other) {
        return Node.apply(Basic.REMAINDER, self(), other);
    }

    /** This times {@code other}, but 0 whenever this is 0, as in {@code 0 log 0}. */
    public Node scale(Node other) {
        return Node.apply(Basic.SCALE, self(), other);
    }

    public Node pow(Node other) {
        return Node.apply(Basic.POW, self(), other);
    }

    public Node pow(int other) {
        return pow(Node.of(other));
    }

    public Node pow(double other) {
        return pow(Node.of(other));
    }

    /** NaN if either is. */
    public Node min(Node other) {
        return Node.apply(Basic.MIN, self(), other);
    }

    public Node min(int other) {
        return min(Node.of(other));
    }

    public Node min(double other) {
        return min(Node.of(other));
    }

    public Node max(Node other) {
        return Node.apply(Basic.MAX, self(), other);
    }

    public Node max(int other) {
        return max(Node.of(other));
    }

    public Node max(double other) {
        return max(Node.of(other));
    }

    /** Like every comparison but {@code ne}, false if either side is NaN. */
    public Node lt(Node other) {
        return Node.apply(Basic.LESS, self(), other);
    }

    public Node lt(int other) {
        return lt(Node.of(other));
    }

    public Node lt(double other) {
        return lt(Node.of(other));
    }

    public Node le(Node other) {
        return Node.apply(Basic.LESS_OR_EQUAL, self(), other);
    }

    public Node le(int other) {
        return le(Node.of(other));
    }

    public Node le(double other) {
        return le(Node.of(other));
    }

    public Node gt(Node other) {
        return other.lt(self());
    }

    public Node gt(int other) {
        return gt(Node.of(other));
    }

    public Node gt(double other) {
        return gt(Node.of(other));
    }

    public Node ge(Node other) {
        return other.le(self());
    }

    public Node ge(int other) {
        return ge(Node.of(other));
    }

    public Node eq(Node other) {
        return Node.apply(Basic.EQUAL, self(), other);
    }

    public Node eq(int other) {
        return eq(Node.of(other));
    }

    public Node eq(double other) {
        return eq(Node.of(other));
    }

    public Node ne(Node other) {
        return eq(other).not();
    }

    public Node ne(int other) {
        return ne(Node.of(other));
    }

    public Node ne(double other) {
        return ne(Node.of(other));
    }

    /** Evaluates both sides. */
    public Node and(Node other) {
        return Node.apply(Basic.AND, isTrue(), other.isTrue());
    }

    public Node or(Node other) {
        return Node.apply(Basic.OR, isTrue(), other.isTrue());
    }

    public Node negate() {
        return Node.apply(Basic.NEGATE, self());
    }

    public Node abs() {
        return Node.apply(Basic.ABS, self());
    }

    public Node sqrt() {
        return Node.apply(Basic.SQRT, self());
    }

    public Node exp() {
        return Node.apply(Basic.EXP, self());
    }

    public Node log() {
        return Node.apply(Basic.LOG, self());
    }

    public Node log1p() {
        return Node.apply(Basic.LOG1P, self());
    }

    public Node expm1() {
        return Node.apply(Basic.EXPM1, self());
    }

    public Node floor() {
        return Node.apply(Basic.FLOOR, self());
    }

    public Node isFinite() {
        return Node.apply(Basic.IS_FINITE, self());
    }

    public Node toReal() {
        return self().type() == Type.REAL ? self() : Node.apply(Basic.TO_REAL, self());
    }

    public Node toInt() {
        return Node.apply(Basic.TO_INT, self());
    }

    public Node square() {
        return times(self());
    }

    public Node oneMinus() {
        return Node.of(1).minus(self());
    }

    public Node reciprocal() {
        return Node.of(1.0).div(self());
    }

    /** The same value with no derivative, for a shift that cancels on paper. */
    public Node detached() {
        return Node.apply(Basic.DETACH, self());
    }

    public Node isNaN() {
        return ne(self());
    }

    public Node not() {
        return Node.apply(Basic.NOT, isTrue());
    }

    /**
     * This condition, marked as false in nearly every evaluation of a sound model. What it guards then costs nothing;
     * but an evaluation in which it is true anywhere is done twice.
     */
    public Node rarely() {
        return Node.apply(Basic.RARELY, isTrue());
    }

    /** 1 unless this is 0. */
    public Node isTrue() {
        return isTest() ? self() : ne(0);
    }

    /** Whether the value is known to be 0 or 1. */
    public boolean isTest() {
        Node self = self();
        return self.isConstant()
                ? self.type() == Type.INT && (self.isConstant(0) || self.isConstant(1))
                : self.subject() instanceof Basic basic && basic.isTest();
    }

    /** This as {@code type}, which may promote it but never truncates it. */
    public Node as(Type type) {
        if (type == Type.INT && self().type() == Type.REAL) {
            throw new IllegalArgumentException("expected an integer, got the real " + this);
        }
        return type == Type.REAL ? toReal() : self();
    }
}
