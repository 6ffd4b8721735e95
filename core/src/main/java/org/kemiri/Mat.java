package org.kemiri;

import static org.kemiri.Implementation.LANGUAGE;

import org.kemiri.internal.spi.Language.Quantity;

/** A matrix, whose rows lie along one dim and whose columns lie along another. */
public final class Mat extends Formula<Mat> {
    Mat(Quantity term) {
        super(term);
    }

    @Override
    Mat like(Quantity result) {
        return new Mat(result);
    }

    public Mat plus(Mat other) {
        return new Mat(apply("plus", other));
    }

    public Mat minus(Mat other) {
        return new Mat(apply("minus", other));
    }

    /** Element by element. */
    public Mat div(Mat other) {
        return new Mat(apply("div", other));
    }

    /** Adds a vector to each row or to each column, whichever lies along the vector's dim. */
    public Mat plus(Vec other) {
        return new Mat(apply("plus", other));
    }

    /** See {@link #plus(Vec)}. */
    public Mat minus(Vec other) {
        return new Mat(apply("minus", other));
    }

    /** The matrix product. */
    public Vec times(Vec column) {
        return new Vec(apply("product", column));
    }

    /** The matrix product. */
    public Mat times(Mat other) {
        return new Mat(apply("product", other));
    }

    /** Element by element; {@link #times(Mat)} is the matrix product. */
    public Mat timesElements(Mat other) {
        return new Mat(apply("times", other));
    }

    /** {@code diag(scales)} times this matrix, as when a correlation's Cholesky factor becomes a covariance's. */
    public Mat scaleRows(Vec scales) {
        return new Mat(apply("scaleRows", scales));
    }

    /** Adds a number to each element of the diagonal, such as a covariance's jitter. */
    public Mat plusDiagonal(double addend) {
        return plusDiagonal(new Real(termOf(addend)));
    }

    /** @param addend one number, or a vector */
    public Mat plusDiagonal(Expr addend) {
        return new Mat(apply("plusDiagonal", addend));
    }

    public Mat transpose() {
        return new Mat(apply("transpose"));
    }

    /** The lower factor of a symmetric, positive definite matrix. */
    public Mat cholesky() {
        return new Mat(apply("cholesky"));
    }

    /** For each row of the index, the row that it points to. */
    public Mat at(Index index) {
        return new Mat(LANGUAGE.gather(term, termOf(index), index.range()));
    }

    /** For each row of two indices, the element that they point to, such as the effect of its store in its month. */
    public Vec at(Index rows, Index columns) {
        return new Vec(LANGUAGE.gatherColumns(at(rows).term, termOf(columns), columns.range()));
    }

    /** @param position counted from 0 */
    public Vec row(int position) {
        return new Vec(LANGUAGE.slice(term, 0, position));
    }

    /** @param position counted from 0, such as the last state of a Markov chain */
    public Vec row(Real position) {
        return new Vec(apply("pick", position));
    }

    /** @param position counted from 0 */
    public Vec column(int position) {
        return new Vec(LANGUAGE.slice(term, 1, position));
    }

    /** For each row, the sum of its elements. */
    public Vec rowSums() {
        return new Vec(apply("rowSums"));
    }
}
