package org.kemiri;

import static org.kemiri.Implementation.LANGUAGE;

import org.kemiri.internal.spi.Language.Quantity;

/**
 * Real numbers along one dim. Two vectors combine only if they lie along the same one.
 *
 * <p>A summary such as {@link #mean} that a distribution depends on keeps its fitted value in a prediction.
 */
public final class Vec extends Formula<Vec> {
    Vec(Quantity term) {
        super(term);
    }

    @Override
    Vec like(Quantity result) {
        return new Vec(result);
    }

    public Vec plus(Vec other) {
        return new Vec(apply("plus", other));
    }

    public Vec minus(Vec other) {
        return new Vec(apply("minus", other));
    }

    /** Element by element; {@link #dot} is the inner product. */
    public Vec times(Vec other) {
        return new Vec(apply("times", other));
    }

    public Vec div(Vec other) {
        return new Vec(apply("div", other));
    }

    public Vec pow(Vec other) {
        return new Vec(apply("pow", other));
    }

    /** The smaller of each pair of elements. */
    public Vec min(Vec other) {
        return new Vec(apply("min", other));
    }

    /** The larger of each pair of elements. */
    public Vec max(Vec other) {
        return new Vec(apply("max", other));
    }

    public Vec lessThan(Vec other) {
        return new Vec(apply("lessThan", other));
    }

    public Vec atMost(Vec other) {
        return new Vec(apply("atMost", other));
    }

    public Vec greaterThan(Vec other) {
        return new Vec(apply("greaterThan", other));
    }

    public Vec atLeast(Vec other) {
        return new Vec(apply("atLeast", other));
    }

    public Vec equalTo(Vec other) {
        return new Vec(apply("equalTo", other));
    }

    /** For each row of the index, the element that it points to. */
    public Vec at(Index index) {
        return new Vec(LANGUAGE.gather(term, termOf(index), index.range()));
    }

    /** @param position counted from 0 */
    public Real at(int position) {
        return new Real(LANGUAGE.slice(term, 0, position));
    }

    /** @param position counted from 0, such as the last state of a Markov chain */
    public Real at(Real position) {
        return new Real(apply("pick", position));
    }

    /** The sum of the products of the elements. */
    public Real dot(Vec other) {
        return times(other).sum();
    }

    public Real sum() {
        return new Real(apply("sum"));
    }

    public Real mean() {
        return new Real(apply("mean"));
    }

    /** The sample standard deviation, which divides by one less than the count. */
    public Real sd() {
        return new Real(apply("sd"));
    }

    /** The smallest element. */
    public Real min() {
        return new Real(apply("least"));
    }

    /** The largest element. */
    public Real max() {
        return new Real(apply("greatest"));
    }

    /** {@code log(sum(exp(x)))}, which does not overflow. */
    public Real logSumExp() {
        return new Real(apply("logSumExp"));
    }

    /** {@code exp(x)}, scaled to sum to 1. */
    public Vec softmax() {
        return new Vec(apply("softmax"));
    }

    /** The matrix of {@code x[i] - x[j]}, from which a Gaussian process's kernel is built. */
    public Mat differences() {
        return new Mat(apply("differences"));
    }
}
