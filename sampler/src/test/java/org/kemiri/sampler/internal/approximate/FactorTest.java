package org.kemiri.sampler.internal.approximate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.apache.commons.math3.linear.LUDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.internal.optimize.Curvature;

class FactorTest {
    private static final int SIZE = 30;

    private final RandomGenerator rng = new SplittableRandom(1);

    private Curvature curvature(int pairs) {
        Curvature curvature = new Curvature(SIZE, 5);
        for (int pair = 0; pair < pairs; pair++) {
            double[] step = Gaussian.noise(SIZE, rng);
            double[] fall = Gaussian.noise(SIZE, rng);
            Vectors.addScaled(fall, 2 + pair, step);
            curvature.add(step, fall);
        }
        return curvature;
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 5, 9})
    void theSecantFactorIsARootOfTheOptimisersInverseHessian(int pairs) {
        Curvature curvature = curvature(pairs);
        Factor factor = new SecantFactor(curvature);
        double[] vector = Gaussian.noise(SIZE, rng);
        double[] expected = curvature.direction(vector);
        factor.multiplyTransposed(vector);
        factor.multiply(vector);
        assertThat(vector).containsExactly(expected, within(1e-12));
    }

    @Test
    void eachFactorAgreesWithItsDenseMatrix() {
        double[][] below = new double[SIZE][];
        Arrays.setAll(below, i -> rng.doubles(i, -0.3, 0.3).toArray());
        Triangle triangle = new Triangle(rng.doubles(SIZE, 0.5, 2).toArray(), below);
        Factor secant = new SecantFactor(curvature(7));
        for (Factor factor : List.of(secant, triangle, secant.times(triangle), triangle.inverseTransposed())) {
            RealMatrix dense = matrix(factor::multiply);
            LUDecomposition decomposed = new LUDecomposition(dense);
            RealMatrix inverse = decomposed.getSolver().getInverse();
            assertThat(factor.logDeterminant()).isCloseTo(Math.log(decomposed.getDeterminant()), within(1e-10));
            assertThat(matrix(factor::multiplyTransposed)
                            .subtract(dense.transpose())
                            .getNorm())
                    .isLessThan(1e-10);
            assertThat(matrix(factor::solve).subtract(inverse).getNorm()).isLessThan(1e-10);
            assertThat(matrix(factor::solveTransposed)
                            .subtract(inverse.transpose())
                            .getNorm())
                    .isLessThan(1e-10);
        }
    }

    /** As near a mode: the steps shrink and nearly repeat one direction, along which the curvature is far from the rest. */
    @Test
    void aLargeIllConditionedFactorUndoesItselfAloneOrInABatch() {
        int size = 1100;
        Curvature curvature = new Curvature(size, 20);
        double[] ridge = Gaussian.noise(size, rng);
        for (int pair = 0; pair < 25; pair++) {
            double[] step = Gaussian.noise(size, rng);
            Vectors.addScaled(step, 1e4, ridge);
            Vectors.scale(step, Math.pow(0.3, pair));
            double[] fall = step.clone();
            Vectors.addScaled(fall, -(1 - 1e-8) * Vectors.dot(step, ridge) / Vectors.dot(ridge, ridge), ridge);
            curvature.add(step, fall);
        }
        Factor factor = new SecantFactor(curvature);
        double[][] noises = {Gaussian.noise(size, rng), Gaussian.noise(size, rng), Gaussian.noise(size, rng)};
        double[][] batch = Vectors.copy(noises);
        double[] alone = noises[2].clone();
        factor.multiplyAll(batch);
        factor.multiply(alone);
        assertThat(batch[2]).containsExactly(alone);
        factor.solveAll(batch);
        for (int i = 0; i < batch.length; i++) {
            assertThat(Vectors.norm(Vectors.difference(batch[i], noises[i]))).isLessThan(1e-8);
        }
    }

    private static RealMatrix matrix(Consumer<double[]> operation) {
        double[][] columns = MatrixUtils.createRealIdentityMatrix(SIZE).getData();
        Arrays.stream(columns).forEach(operation);
        return MatrixUtils.createRealMatrix(columns).transpose();
    }
}
