package org.kemiri.internal.solve;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.jspecify.annotations.Nullable;

/**
 * The normal distribution whose log density has the same gradient as a given one at the origin and at each unit vector.
 * It is that distribution exactly if the log density is quadratic, which its user must test.
 */
public final class NormalVector {
    /** The factorisation takes time in proportion to the cube of the size. */
    public static final int LARGEST = 4096;

    private final int size;

    /** The lower Cholesky factor of the precision, row by row. */
    private final double[] factor;

    public final double[] mean;

    private NormalVector(double[] factor, double[] slope) {
        this.size = slope.length;
        this.factor = factor;
        mean = slope;
        TriangularSolver_DDRM.solveL(factor, mean, size);
        TriangularSolver_DDRM.solveTranL(factor, mean, size);
    }

    /** Null unless the precision is symmetric and positive definite. */
    public static @Nullable NormalVector of(int size, UnaryOperator<double[]> gradient) {
        double[] slope = Arrays.copyOf(gradient.apply(new double[size]), size);
        var precision = new DMatrixRMaj(size, size);
        for (int i = 0; i < size; i++) {
            double[] unit = new double[size];
            unit[i] = 1;
            double[] there = gradient.apply(unit);
            for (int j = 0; j < size; j++) {
                precision.set(i, j, slope[j] - there[j]);
                if (j < i
                        && !(Math.abs(precision.get(i, j) - precision.get(j, i))
                                <= 1e-6 * Math.abs(slope[i] - there[i]))) {
                    return null;
                }
            }
        }
        var cholesky = DecompositionFactory_DDRM.chol(size, true);
        return cholesky.decompose(precision) ? new NormalVector(cholesky.getT(null).data, slope) : null;
    }

    /** The log of the mass, if the density at the mean is 1. */
    double logMass() {
        double sum = size * Math.log(2 * Math.PI) / 2;
        for (int i = 0; i < size; i++) {
            sum -= Math.log(factor[i * size + i]);
        }
        return sum;
    }

    /** Gives how far the log density at the draw lies below that at the mean. */
    public double draw(RandomGenerator rng, double[] result) {
        double drop = 0;
        for (int i = 0; i < size; i++) {
            result[i] = rng.nextGaussian();
            drop += result[i] * result[i] / 2;
        }
        TriangularSolver_DDRM.solveTranL(factor, result, size);
        for (int i = 0; i < size; i++) {
            result[i] += mean[i];
        }
        return drop;
    }
}
