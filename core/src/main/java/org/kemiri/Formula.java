package org.kemiri;

import java.util.function.BinaryOperator;
import org.kemiri.internal.dsl.Formulas;
import org.kemiri.internal.dsl.Term;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Special;
import org.kemiri.internal.ir.Stable;

/**
 * Real numbers that arithmetic works on element by element.
 *
 * @param <F> the kind of formula that has the same dims
 */
public abstract sealed class Formula<F extends Formula<F>> extends Expr permits Real, Vec, Mat {
    Formula(Term term) {
        super(term);
    }

    abstract F like(Term result);

    /** Adds {@code other} to each element. */
    public final F plus(double other) {
        return plus(new Real(termOf(other)));
    }

    /** Adds {@code other} to each element. */
    public final F plus(Real other) {
        return like(zip("plus", other, Node::plus));
    }

    /** Subtracts {@code other} from each element. */
    public final F minus(double other) {
        return minus(new Real(termOf(other)));
    }

    /** Subtracts {@code other} from each element. */
    public final F minus(Real other) {
        return like(zip("minus", other, Node::minus));
    }

    /** Multiplies each element by {@code other}. */
    public final F times(double other) {
        return times(new Real(termOf(other)));
    }

    /** Multiplies each element by {@code other}. */
    public final F times(Real other) {
        return like(zip("times", other, Node::times));
    }

    /** Divides each element by {@code other}. */
    public final F div(double other) {
        return div(new Real(termOf(other)));
    }

    /** Divides each element by {@code other}. */
    public final F div(Real other) {
        return like(zip("div", other, Node::div));
    }

    /** Raises each element to the power {@code other}. */
    public final F pow(double other) {
        return pow(new Real(termOf(other)));
    }

    /** Raises each element to the power {@code other}. */
    public final F pow(Real other) {
        return like(zip("pow", other, Node::pow));
    }

    /** The smaller of each element and {@code other}. */
    public final F min(double other) {
        return min(new Real(termOf(other)));
    }

    /** The smaller of each element and {@code other}. */
    public final F min(Real other) {
        return like(zip("min", other, Node::min));
    }

    /** The larger of each element and {@code other}. */
    public final F max(double other) {
        return max(new Real(termOf(other)));
    }

    /** The larger of each element and {@code other}. */
    public final F max(Real other) {
        return like(zip("max", other, Node::max));
    }

    public final F negate() {
        return like(Formulas.map("negate", term, Node::negate));
    }

    /** {@code 1 - x}. */
    public final F oneMinus() {
        return like(Formulas.map("oneMinus", term, Node::oneMinus));
    }

    /** {@code 1 / x}. */
    public final F reciprocal() {
        return like(Formulas.map("reciprocal", term, Node::reciprocal));
    }

    public final F square() {
        return like(Formulas.map("square", term, Node::square));
    }

    public final F sqrt() {
        return like(Formulas.map("sqrt", term, Node::sqrt));
    }

    public final F abs() {
        return like(Formulas.map("abs", term, Node::abs));
    }

    public final F exp() {
        return like(Formulas.map("exp", term, Node::exp));
    }

    /** {@code exp(x) - 1}, accurate near 0. */
    public final F expm1() {
        return like(Formulas.map("expm1", term, Node::expm1));
    }

    /** The natural logarithm. */
    public final F log() {
        return like(Formulas.map("log", term, Node::log));
    }

    /** {@code log(1 + x)}, accurate near 0. */
    public final F log1p() {
        return like(Formulas.map("log1p", term, Node::log1p));
    }

    /** The log odds of a probability. */
    public final F logit() {
        return like(Formulas.map("logit", term, Stable::logit));
    }

    /** The probability with these log odds. */
    public final F invLogit() {
        return like(Formulas.map("invLogit", term, Stable::invLogit));
    }

    /** {@code log(1 + exp(x))}, which does not overflow. */
    public final F softplus() {
        return like(Formulas.map("softplus", term, Stable::log1pExp));
    }

    /** The standard normal distribution function. */
    public final F phi() {
        return like(Formulas.map("phi", term, x -> Special.PHI.of(x)));
    }

    /** The natural logarithm of the gamma function. */
    public final F logGamma() {
        return like(Formulas.map("logGamma", term, x -> Special.LGAMMA.of(x)));
    }

    public final F sin() {
        return like(Formulas.map("sin", term, x -> Special.SIN.of(x)));
    }

    public final F cos() {
        return like(Formulas.map("cos", term, x -> Special.COS.of(x)));
    }

    public final F tanh() {
        return like(Formulas.map("tanh", term, x -> Special.TANH.of(x)));
    }

    final Term zip(String operation, Expr other, BinaryOperator<Node> function) {
        return Formulas.zip(operation, term, termOf(other), function);
    }
}
