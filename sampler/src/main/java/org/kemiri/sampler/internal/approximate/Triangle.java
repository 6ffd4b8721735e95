package org.kemiri.sampler.internal.approximate;

import java.util.Arrays;
import org.kemiri.sampler.internal.Vectors;

/**
 * A lower triangular factor. It keeps the arrays.
 *
 * @param below each row's elements before the diagonal; a shorter row ends in zeros
 */
record Triangle(double[] diagonal, double[][] below) implements Factor {
    static Triangle ofDiagonal(double[] diagonal) {
        double[][] below = new double[diagonal.length][];
        Arrays.fill(below, new double[0]);
        return new Triangle(diagonal, below);
    }

    @Override
    public void multiply(double[] vector) {
        for (int i = vector.length - 1; i >= 0; i--) {
            vector[i] = diagonal[i] * vector[i] + Vectors.dot(below[i], vector);
        }
    }

    @Override
    public void multiplyTransposed(double[] vector) {
        for (int i = 0; i < vector.length; i++) {
            addRow(i, vector[i], vector);
            vector[i] *= diagonal[i];
        }
    }

    @Override
    public void solve(double[] vector) {
        for (int i = 0; i < vector.length; i++) {
            vector[i] = (vector[i] - Vectors.dot(below[i], vector)) / diagonal[i];
        }
    }

    @Override
    public void solveTransposed(double[] vector) {
        for (int i = vector.length - 1; i >= 0; i--) {
            vector[i] /= diagonal[i];
            addRow(i, -vector[i], vector);
        }
    }

    @Override
    public double logDeterminant() {
        double sum = 0;
        for (double element : diagonal) {
            sum += Math.log(element);
        }
        return sum;
    }

    private void addRow(int i, double weight, double[] sum) {
        double[] row = below[i];
        for (int j = 0; j < row.length; j++) {
            sum[j] += weight * row[j];
        }
    }
}
