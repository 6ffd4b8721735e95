package org.kemiri.sampler.internal.hamiltonian;

import org.kemiri.sampler.internal.Vectors;

/** A matrix laid out for products with a vector. */
final class SquareMatrix {
    final double[][] rows;

    /** If the rows are short, each four of them interleaved: they share a loop, whose start costs more than a row does. */
    private final double[] panels;

    /** Keeps the array. */
    SquareMatrix(double[][] rows) {
        this.rows = rows;
        int order = rows.length > 0 && Vectors.isShort(rows[0]) ? rows.length : 0;
        panels = new double[(order + 3) / 4 * 4 * order];
        for (int i = 0; i < order; i++) {
            for (int j = 0; j < order; j++) {
                panels[(i & -4) * order + 4 * j + (i & 3)] = rows[i][j];
            }
        }
    }

    void multiply(double[] vector, double[] product) {
        if (panels.length == 0) {
            for (int i = 0; i < product.length; i++) {
                product[i] = Vectors.dot(rows[i], vector);
            }
            return;
        }
        int order = vector.length;
        int at = 0;
        for (int i = 0; at < panels.length; i += 4) {
            double sum0 = 0, sum1 = 0, sum2 = 0, sum3 = 0;
            for (int j = 0; j < order; j++, at += 4) {
                double element = vector[j];
                sum0 += panels[at] * element;
                sum1 += panels[at + 1] * element;
                sum2 += panels[at + 2] * element;
                sum3 += panels[at + 3] * element;
            }
            // Rows past the last write to its place first.
            product[Math.min(i + 3, order - 1)] = sum3;
            product[Math.min(i + 2, order - 1)] = sum2;
            product[Math.min(i + 1, order - 1)] = sum1;
            product[i] = sum0;
        }
    }
}
