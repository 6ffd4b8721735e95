package org.kemiri;

import java.util.ArrayList;
import java.util.List;
import org.kemiri.internal.spi.Language.Quantity;

/**
 * Real numbers that arithmetic works on element by element.
 *
 * @param <F> the kind of formula that has the same dims
 */
public abstract sealed class Formula<F extends Formula<F>> extends Expr permits Real, Vec, Mat {
    Formula(Quantity term) {
        super(term);
    }

    abstract F like(Quantity result);

    /** Adds {@code other} to each element. */
    public final F plus(double other) {
        return plus(new Real(termOf(other)));
    }

    /** Adds {@code other} to each element. */
    public final F plus(Real other) {
        return like(apply("plus", other));
    }

    /** Subtracts {@code other} from each element. */
    public final F minus(double other) {
        return minus(new Real(termOf(other)));
    }

    /** Subtracts {@code other} from each element. */
    public final F minus(Real other) {
        return like(apply("minus", other));
    }

    /** Multiplies each element by {@code other}. */
    public final F times(double other) {
        return times(new Real(termOf(other)));
    }

    /** Multiplies each element by {@code other}. */
    public final F times(Real other) {
        return like(apply("times", other));
    }

    /** Divides each element by {@code other}. */
    public final F div(double other) {
        return div(new Real(termOf(other)));
    }

    /** Divides each element by {@code other}. */
    public final F div(Real other) {
        return like(apply("div", other));
    }

    /** Raises each element to the power {@code other}. */
    public final F pow(double other) {
        return pow(new Real(termOf(other)));
    }

    /** Raises each element to the power {@code other}. */
    public final F pow(Real other) {
        return like(apply("pow", other));
    }

    /** The smaller of each element and {@code other}. */
    public final F min(double other) {
        return min(new Real(termOf(other)));
    }

    /** The smaller of each element and {@code other}. */
    public final F min(Real other) {
        return like(apply("min", other));
    }

    /** The larger of each element and {@code other}. */
    public final F max(double other) {
        return max(new Real(termOf(other)));
    }

    /** The larger of each element and {@code other}. */
    public final F max(Real other) {
        return like(apply("max", other));
    }

    /** 1 where an element is less than {@code other}, and elsewhere 0. */
    public final F lessThan(double other) {
        return lessThan(new Real(termOf(other)));
    }

    /** See {@link #lessThan(double)}. */
    public final F lessThan(Real other) {
        return like(apply("lessThan", other));
    }

    /** 1 where an element is at most {@code other}, and elsewhere 0. */
    public final F atMost(double other) {
        return atMost(new Real(termOf(other)));
    }

    /** See {@link #atMost(double)}. */
    public final F atMost(Real other) {
        return like(apply("atMost", other));
    }

    /** 1 where an element is greater than {@code other}, and elsewhere 0. */
    public final F greaterThan(double other) {
        return greaterThan(new Real(termOf(other)));
    }

    /** See {@link #greaterThan(double)}. */
    public final F greaterThan(Real other) {
        return like(apply("greaterThan", other));
    }

    /** 1 where an element is at least {@code other}, and elsewhere 0. */
    public final F atLeast(double other) {
        return atLeast(new Real(termOf(other)));
    }

    /** See {@link #atLeast(double)}. */
    public final F atLeast(Real other) {
        return like(apply("atLeast", other));
    }

    /** 1 where an element is equal to {@code other}, and elsewhere 0. */
    public final F equalTo(double other) {
        return equalTo(new Real(termOf(other)));
    }

    /** See {@link #equalTo(double)}. */
    public final F equalTo(Real other) {
        return like(apply("equalTo", other));
    }

    /**
     * Any of Stan's functions of single numbers, with each element as its first argument: {@code a.call("lbeta", b)}, or
     * {@code z.call("std_normal_lcdf")}.
     */
    public final F call(String function, Expr... others) {
        List<Quantity> operands = new ArrayList<>(List.of(term));
        operands.addAll(List.of(termsOf(others)));
        Quantity result = Implementation.LANGUAGE.call(function, operands);
        if (Implementation.LANGUAGE.rank(result) != Implementation.LANGUAGE.rank(term)) {
            throw Implementation.LANGUAGE.mistake(
                    "call gives as many elements as " + this + " has, but another argument of " + function
                            + " has more. Repeat the first, as in x.times(0).plus(first)");
        }
        return like(result);
    }

    public final F negate() {
        return like(apply("negate"));
    }

    /** {@code 1 - x}. */
    public final F oneMinus() {
        return like(apply("oneMinus"));
    }

    /** {@code 1 / x}. */
    public final F reciprocal() {
        return like(apply("reciprocal"));
    }

    public final F square() {
        return like(apply("square"));
    }

    public final F sqrt() {
        return like(apply("sqrt"));
    }

    public final F abs() {
        return like(apply("abs"));
    }

    public final F exp() {
        return like(apply("exp"));
    }

    /** {@code exp(x) - 1}, accurate near 0. */
    public final F expm1() {
        return like(apply("expm1"));
    }

    /** The natural logarithm. */
    public final F log() {
        return like(apply("log"));
    }

    /** {@code log(1 + x)}, accurate near 0. */
    public final F log1p() {
        return like(apply("log1p"));
    }

    /** The log odds of a probability. */
    public final F logit() {
        return like(apply("logit"));
    }

    /** The probability with these log odds. */
    public final F invLogit() {
        return like(apply("invLogit"));
    }

    /** {@code log(1 + exp(x))}, which does not overflow. */
    public final F softplus() {
        return like(apply("softplus"));
    }

    /** The standard normal distribution function. */
    public final F phi() {
        return like(apply("phi"));
    }

    /** The natural logarithm of the gamma function. */
    public final F logGamma() {
        return like(apply("logGamma"));
    }

    public final F sin() {
        return like(apply("sin"));
    }

    public final F cos() {
        return like(apply("cos"));
    }

    public final F tanh() {
        return like(apply("tanh"));
    }
}
