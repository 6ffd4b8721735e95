package org.kemiri.sampler.internal.hamiltonian;

import org.kemiri.internal.simd.Kernels;
import org.kemiri.sampler.internal.Vectors;

/** A matrix laid out for products with a vector. */
final class SquareMatrix {
    final double[][] rows;

    /**
     * Each so many rows, column by column. Short rows go in fours, which share a loop, whose start costs more than a row does.
     * Long ones go all together.
     */
    private final double[] panels;

    /** Keeps the array. */
    SquareMatrix(double[][] rows) {
        this.rows = rows;
        int order = rows.length;
        int height = order == 0 || Vectors.isShort(rows[0]) ? 4 : order;
        panels = new double[Math.multiplyExact((order + height - 1) / height * height, order)];
        for (int i = 0; i < order; i++) {
            for (int j = 0; j < order; j++) {
                panels[i / height * height * order + height * j + i % height] = rows[i][j];
            }
        }
    }

    void multiply(double[] vector, double[] product) {
        int order = vector.length;
        if (!Vectors.isShort(vector)) {
            Kernels.multiply(product, panels, vector, order);
            return;
        }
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
