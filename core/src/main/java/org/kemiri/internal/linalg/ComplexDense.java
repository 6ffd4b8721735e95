package org.kemiri.internal.linalg;

import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.kemiri.internal.ir.Routine;

/**
 * A complex matrix of a routine, as two of EJML's real ones. EJML's complex module has no eigenvalues or singular values,
 * and shares its packages with the real one, which Java modules may not.
 */
final class ComplexDense {
    final DMatrixRMaj re = Dense.empty();
    final DMatrixRMaj im = Dense.empty();

    int rows() {
        return re.numRows;
    }

    ComplexDense read(double[] real, double[] imaginary, int rows, int columns) {
        Dense.read(real, rows, columns, re);
        Dense.read(imaginary, rows, columns, im);
        return this;
    }

    /** Reads the first two inputs, scaled so that no square overflows, and returns what they were divided by. */
    double readInput(String function, Routine.Operands operands, int rows, int columns) {
        Dense.requireFinite(function, operands.input(0));
        Dense.requireFinite(function, operands.input(1));
        read(operands.input(0).reals, operands.input(1).reals, rows, columns);
        double largest = Math.max(CommonOps_DDRM.elementMaxAbs(re), CommonOps_DDRM.elementMaxAbs(im));
        double scale = Math.scalb(1.0, Math.getExponent(largest));
        scale(1 / scale);
        return scale;
    }

    /** Reads an output and the next. */
    ComplexDense readOutput(Routine.Operands operands, int first, int rows, int columns) {
        return read(operands.output(first).reals, operands.output(first + 1).reals, rows, columns);
    }

    ComplexDense readAdjoint(Routine.Operands operands, int first, int rows, int columns) {
        return read(operands.outputAdjoint(first), operands.outputAdjoint(first + 1), rows, columns);
    }

    void writeOutput(Routine.Operands operands, int first) {
        Dense.write(re, operands.output(first));
        Dense.write(im, operands.output(first + 1));
    }

    void addToInputAdjoint(Routine.Operands operands) {
        Dense.add(1, re, operands.inputAdjoint(0));
        Dense.add(1, im, operands.inputAdjoint(1));
    }

    ComplexDense zero(int rows, int columns) {
        re.reshape(rows, columns);
        im.reshape(rows, columns);
        re.zero();
        im.zero();
        return this;
    }

    void identity(int order) {
        CommonOps_DDRM.setIdentity(zero(order, order).re);
    }

    void scale(double factor) {
        CommonOps_DDRM.scale(factor, re);
        CommonOps_DDRM.scale(factor, im);
    }

    void set(int row, int column, double real, double imaginary) {
        re.set(row, column, real);
        im.set(row, column, imaginary);
    }

    /** The sum of the parts' sizes. */
    double size(int row, int column) {
        return Math.abs(re.get(row, column)) + Math.abs(im.get(row, column));
    }

    /** Adds {@code sign A B}. */
    ComplexDense addProduct(double sign, ComplexDense a, ComplexDense b) {
        CommonOps_DDRM.multAdd(sign, a.re, b.re, re);
        CommonOps_DDRM.multAdd(-sign, a.im, b.im, re);
        CommonOps_DDRM.multAdd(sign, a.re, b.im, im);
        CommonOps_DDRM.multAdd(sign, a.im, b.re, im);
        return this;
    }

    /** Becomes the conjugate transpose of another matrix. */
    ComplexDense adjointOf(ComplexDense other) {
        CommonOps_DDRM.transpose(other.re, re);
        CommonOps_DDRM.changeSign(CommonOps_DDRM.transpose(other.im, im));
        return this;
    }

    /** Multiplies two rows from the left by {@code [c s; -s* c]}. */
    void rotateRows(int i, int j, double c, double sRe, double sIm) {
        rotate(i * re.numCols, j * re.numCols, 1, re.numCols, c, sRe, sIm);
    }

    /** Multiplies two columns from the right by the inverse of that matrix. */
    void rotateColumns(int i, int j, double c, double sRe, double sIm) {
        rotate(i, j, re.numCols, re.numRows, c, sRe, -sIm);
    }

    private void rotate(int first, int second, int step, int count, double c, double sRe, double sIm) {
        double[] x = re.data;
        double[] y = im.data;
        for (int k = 0, a = first, b = second; k < count; k++, a += step, b += step) {
            double aRe = x[a];
            double aIm = y[a];
            x[a] = c * aRe + sRe * x[b] - sIm * y[b];
            y[a] = c * aIm + sRe * y[b] + sIm * x[b];
            x[b] = c * x[b] - sRe * aRe - sIm * aIm;
            y[b] = c * y[b] - sRe * aIm + sIm * aRe;
        }
    }
}
