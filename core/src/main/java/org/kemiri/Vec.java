package org.kemiri;

import org.kemiri.internal.dsl.Formulas;
import org.kemiri.internal.dsl.MatrixFormulas;
import org.kemiri.internal.dsl.Term;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.tensor.Reductions;

/**
 * Real numbers along one dim. Two vectors combine only if they lie along the same one.
 *
 * <p>A summary such as {@link #mean} that a distribution depends on keeps its fitted value in a prediction.
 */
public final class Vec extends Formula<Vec> {
    Vec(Term term) {
        super(term);
    }

    @Override
    Vec like(Term result) {
        return new Vec(result);
    }

    public Vec plus(Vec other) {
        return new Vec(zip("plus", other, Node::plus));
    }

    public Vec minus(Vec other) {
        return new Vec(zip("minus", other, Node::minus));
    }

    /** Element by element; {@link #dot} is the inner product. */
    public Vec times(Vec other) {
        return new Vec(zip("times", other, Node::times));
    }

    public Vec div(Vec other) {
        return new Vec(zip("div", other, Node::div));
    }

    public Vec pow(Vec other) {
        return new Vec(zip("pow", other, Node::pow));
    }

    /** The smaller of each pair of elements. */
    public Vec min(Vec other) {
        return new Vec(zip("min", other, Node::min));
    }

    /** The larger of each pair of elements. */
    public Vec max(Vec other) {
        return new Vec(zip("max", other, Node::max));
    }

    /** For each row of the index, the element that it points to. */
    public Vec at(Index index) {
        return new Vec(Formulas.gather(term, termOf(index), index.range()));
    }

    /** @param position counted from 0 */
    public Real at(int position) {
        return new Real(Formulas.slice(term, 0, position));
    }

    /** The sum of the products of the elements. */
    public Real dot(Vec other) {
        return times(other).sum();
    }

    public Real sum() {
        return new Real(Formulas.summary("sum", term, Reductions::sum));
    }

    public Real mean() {
        return new Real(Formulas.summary("mean", term, (builder, x) -> Reductions.mean(builder, "mean", x)));
    }

    /** The sample standard deviation, which divides by one less than the count. */
    public Real sd() {
        return new Real(
                Formulas.summary("sd", term, (builder, x) -> Reductions.root(Reductions.variance(builder, "sd", x))));
    }

    /** The smallest element. */
    public Real min() {
        return new Real(Formulas.summary("least", term, Reductions::min));
    }

    /** The largest element. */
    public Real max() {
        return new Real(Formulas.summary("greatest", term, Reductions::max));
    }

    /** {@code log(sum(exp(x)))}, which does not overflow. */
    public Real logSumExp() {
        return new Real(Formulas.summary("logSumExp", term, Reductions::logSumExp));
    }

    /** {@code exp(x)}, scaled to sum to 1. */
    public Vec softmax() {
        return new Vec(Formulas.whole("softmax", term, term.axes(), Reductions::softmax));
    }

    /** The matrix of {@code x[i] - x[j]}, from which a Gaussian process's kernel is built. */
    public Mat differences() {
        return new Mat(MatrixFormulas.differences(term));
    }
}
