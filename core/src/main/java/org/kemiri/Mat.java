package org.kemiri;

import org.kemiri.internal.dsl.Formulas;
import org.kemiri.internal.dsl.MatrixFormulas;
import org.kemiri.internal.dsl.Term;
import org.kemiri.internal.ir.Node;

/** A matrix, whose rows lie along one dim and whose columns lie along another. */
public final class Mat extends Formula<Mat> {
    Mat(Term term) {
        super(term);
    }

    @Override
    Mat like(Term result) {
        return new Mat(result);
    }

    public Mat plus(Mat other) {
        return new Mat(zip("plus", other, Node::plus));
    }

    public Mat minus(Mat other) {
        return new Mat(zip("minus", other, Node::minus));
    }

    /** Element by element. */
    public Mat div(Mat other) {
        return new Mat(zip("div", other, Node::div));
    }

    /** Adds a vector to each row or to each column, whichever lies along the vector's dim. */
    public Mat plus(Vec other) {
        return new Mat(zip("plus", other, Node::plus));
    }

    /** See {@link #plus(Vec)}. */
    public Mat minus(Vec other) {
        return new Mat(zip("minus", other, Node::minus));
    }

    /** The matrix product. */
    public Vec times(Vec column) {
        return new Vec(MatrixFormulas.product(term, termOf(column)));
    }

    /** The matrix product. */
    public Mat times(Mat other) {
        return new Mat(MatrixFormulas.product(term, termOf(other)));
    }

    /** Element by element; {@link #times(Mat)} is the matrix product. */
    public Mat timesElements(Mat other) {
        return new Mat(zip("times", other, Node::times));
    }

    /** {@code diag(scales)} times this matrix, as when a correlation's Cholesky factor becomes a covariance's. */
    public Mat scaleRows(Vec scales) {
        return new Mat(MatrixFormulas.scaleRows(term, termOf(scales)));
    }

    /** Adds a number to each element of the diagonal, such as a covariance's jitter. */
    public Mat plusDiagonal(double addend) {
        return plusDiagonal(new Real(termOf(addend)));
    }

    /** @param addend one number, or a vector */
    public Mat plusDiagonal(Expr addend) {
        return new Mat(MatrixFormulas.plusDiagonal(term, termOf(addend)));
    }

    public Mat transpose() {
        return new Mat(MatrixFormulas.transpose(term));
    }

    /** The lower factor of a symmetric, positive definite matrix. */
    public Mat cholesky() {
        return new Mat(MatrixFormulas.cholesky(term));
    }

    /** For each row of the index, the row that it points to. */
    public Mat at(Index index) {
        return new Mat(Formulas.gather(term, termOf(index), index.range()));
    }

    /** @param position counted from 0 */
    public Vec row(int position) {
        return new Vec(Formulas.slice(term, 0, position));
    }

    /** @param position counted from 0 */
    public Vec column(int position) {
        return new Vec(Formulas.slice(term, 1, position));
    }

    /** For each row, the sum of its elements. */
    public Vec rowSums() {
        return new Vec(MatrixFormulas.rowSums(term));
    }
}
