package org.kemiri.internal.tensor;

import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Special;

/** A complex scalar. A part that is the constant 0 costs nothing, so a promoted real is as cheap as it was. */
public record Complex(Node re, Node im) {
    public static final Complex ZERO = of(Node.of(0.0));
    public static final Complex ONE = of(Node.of(1.0));

    /** Constant whole powers up to this are products, which are exact and have a derivative at 0. */
    private static final int MULTIPLIED_POWERS = 16;

    public static Complex of(Node real) {
        return new Complex(real, Node.of(0.0));
    }

    public static Complex polar(Node modulus, Node angle) {
        return new Complex(Special.COS.of(angle), Special.SIN.of(angle)).times(modulus);
    }

    public static Complex select(Node condition, Complex ifTrue, Complex ifFalse) {
        return new Complex(
                Node.select(condition, ifTrue.re, ifFalse.re), Node.select(condition, ifTrue.im, ifFalse.im));
    }

    public Complex plus(Complex other) {
        return new Complex(re.plus(other.re), im.plus(other.im));
    }

    public Complex minus(Complex other) {
        return new Complex(re.minus(other.re), im.minus(other.im));
    }

    public Complex negate() {
        return new Complex(re.negate(), im.negate());
    }

    public Complex conjugate() {
        return new Complex(re, im.negate());
    }

    Complex timesI() {
        return new Complex(im.negate(), re);
    }

    private Complex overI() {
        return new Complex(im, re.negate());
    }

    public Complex times(Node factor) {
        return new Complex(product(re, factor), product(im, factor));
    }

    public Complex times(Complex other) {
        return times(other.re).plus(timesI().times(other.im));
    }

    private static Node product(Node x, Node y) {
        return x.isConstant(0) || y.isConstant(0) ? Node.of(0.0) : x.times(y);
    }

    public Complex div(Node divisor) {
        return new Complex(re.div(divisor), im.div(divisor));
    }

    public Complex div(Complex other) {
        if (other.im.isConstant(0)) {
            return div(other.re);
        }
        // The scale cancels, and keeps the squares in range.
        Node scale = other.re.abs().max(other.im.abs()).detached();
        Complex unit = other.div(scale);
        return times(unit.conjugate()).div(unit.norm()).div(scale);
    }

    public Node eq(Complex other) {
        return re.eq(other.re).and(im.eq(other.im));
    }

    /** The squared modulus. */
    public Node norm() {
        return re.square().plus(im.square());
    }

    public Node abs() {
        Node inRange = norm().gt(1e-290).and(norm().lt(1e290)).or(eq(ZERO));
        return Node.select(inRange.not().rarely(), Special.HYPOT.of(re, im), Reductions.root(norm()));
    }

    public Node arg() {
        return Special.ATAN2.of(im, re);
    }

    /** The point of the Riemann sphere: every infinity becomes the real one. */
    public Complex projected() {
        Node infinity = Node.of(Double.POSITIVE_INFINITY);
        return select(re.abs().eq(infinity).or(im.abs().eq(infinity)), of(infinity), this);
    }

    public Complex exp() {
        return polar(re.exp(), im);
    }

    public Complex log() {
        return Holomorphic.LOG.of(this);
    }

    public Complex sqrt() {
        return Holomorphic.SQRT.of(this);
    }

    public Complex pow(Complex exponent) {
        double power = exponent.re.isConstant() && exponent.im.isConstant(0) ? exponent.re.constant() : Double.NaN;
        if (power == (int) power && Math.abs(power) <= MULTIPLIED_POWERS) {
            return power < 0 ? ONE.div(this).pow((int) -power) : pow((int) power);
        }
        Complex ofZero = select(exponent.eq(ZERO), ONE, select(exponent.eq(ONE), this, ZERO));
        Node hasLimit = eq(ZERO).and(exponent.re.gt(0).or(exponent.eq(ZERO)));
        return select(hasLimit, ofZero, log().times(exponent).exp());
    }

    private Complex pow(int power) {
        if (power < 2) {
            return power == 0 ? ONE : this;
        }
        Complex even = times(this).pow(power / 2);
        return power % 2 == 0 ? even : even.times(this);
    }

    public Complex sinh() {
        return new Complex(
                product(Special.SINH.of(re), Special.COS.of(im)), product(Special.COSH.of(re), Special.SIN.of(im)));
    }

    public Complex cosh() {
        return new Complex(
                product(Special.COSH.of(re), Special.COS.of(im)), product(Special.SINH.of(re), Special.SIN.of(im)));
    }

    public Complex tanh() {
        return Holomorphic.TANH.of(this);
    }

    public Complex sin() {
        return timesI().sinh().overI();
    }

    public Complex cos() {
        return timesI().cosh();
    }

    public Complex tan() {
        return timesI().tanh().overI();
    }

    public Complex asin() {
        return Holomorphic.ASIN.of(this);
    }

    public Complex acos() {
        return Holomorphic.ACOS.of(this);
    }

    public Complex atanh() {
        return Holomorphic.ATANH.of(this);
    }

    public Complex atan() {
        return timesI().atanh().overI();
    }

    public Complex asinh() {
        return timesI().asin().overI();
    }

    public Complex acosh() {
        Node isBelow = im.lt(0).or(im.reciprocal().lt(0));
        return select(isBelow, acos().overI(), acos().timesI());
    }
}
