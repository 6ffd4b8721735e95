package org.kemiri.sampler.internal.hamiltonian;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.sampler.InverseMetric;
import org.kemiri.sampler.Targets;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.parts.Metric;

class DynamicsTest {
    static List<Metric> metrics() {
        var lowRank = new LowRankMetric(
                new double[] {0.5, 1, 2}, new double[][] {{0.6, 0, 0.8}, {0, 1, 0}}, new double[] {3, 0.2});
        return List.of(
                LowRankMetric.ofVariances(new double[] {0.3, 1, 2}),
                lowRank,
                lowRank.toDense(),
                DenseMetric.of(new double[][] {{2, 0.9, 0.1}, {0.9, 1, -0.2}, {0.1, -0.2, 0.5}}));
    }

    @ParameterizedTest
    @MethodSource("metrics")
    void theCovarianceOfMomentaInvertsTheMetric(Metric metric) {
        double[][] product = new double[3][3];
        for (int k = 0; k < 3; k++) {
            double[] momentum = new double[3];
            double[] velocity = new double[3];
            metric.momentum(unit(k), momentum);
            metric.multiply(momentum, velocity);
            double[] direct = new double[3];
            metric.velocity(unit(k), direct);
            assertThat(direct).containsExactly(velocity, within(1e-12));
            assertThat(metric.kineticEnergy(velocity)).isCloseTo(0.5, within(1e-12));
            for (int i = 0; i < 3; i++) {
                Vectors.addScaled(product[i], momentum[i], velocity);
            }
        }
        for (int i = 0; i < 3; i++) {
            assertThat(product[i]).containsExactly(unit(i), within(1e-12));
        }
    }

    @ParameterizedTest
    @MethodSource("metrics")
    void aMetricIsTheMatrixThatItDescribes(Metric metric) {
        double[][] matrix = metric.covariance();
        Metric rebuilt = metric instanceof LowRankMetric lowRank
                ? new LowRankMetric(lowRank.scales(), lowRank.directions(), lowRank.eigenvalues())
                : DenseMetric.of(matrix);
        for (int i = 0; i < 3; i++) {
            for (Metric same : List.of(metric, rebuilt)) {
                double[] column = new double[3];
                same.multiply(unit(i), column);
                assertThat(column).containsExactly(matrix[i], within(1e-12));
                assertThat(metric.variances()[i]).isCloseTo(column[i], within(1e-12));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("metrics")
    void leapfrogIsReversibleAndOfSecondOrder(Metric metric) {
        var dynamics = new Dynamics(Targets.funnel(3).newDensity(), metric, new SplittableRandom(1));
        Point start = new Point(3);
        Arrays.fill(start.position, 0.4);
        dynamics.evaluate(start);
        dynamics.drawMomentum(start);

        Point coarse = integrate(dynamics, start, 0.02, 50);
        Point fine = integrate(dynamics, start, 0.01, 100);

        assertThat(integrate(dynamics, coarse, -0.02, 50).position).containsExactly(start.position, within(1e-12));
        assertThat((coarse.energy() - start.energy()) / (fine.energy() - start.energy()))
                .isCloseTo(4, within(0.05));
    }

    @Test
    void aStepOfTheRightLengthFollowsTheOscillator() {
        var unit = LowRankMetric.ofScales(new double[] {1, 1, 1});
        var dynamics = new Dynamics(Targets.standardNormal(3).newDensity(), unit, new SplittableRandom(1));
        Point start = new Point(3);
        dynamics.evaluate(start);
        dynamics.drawMomentum(start);
        assertThat(integrate(dynamics, start, Math.PI / 200, 100).position)
                .containsExactly(start.momentum, within(1e-3));
    }

    @Test
    void longVectorsTakeTheSameStepAsShortOnes() {
        Point[] ends = new Point[2];
        for (int k = 0; k < 2; k++) {
            int dimension = k == 0 ? 3 : 100;
            var metric = LowRankMetric.ofScales(Vectors.filled(dimension, 0.7));
            var dynamics =
                    new Dynamics(Targets.standardNormal(dimension).newDensity(), metric, new SplittableRandom(1));
            ends[k] = new Point(dimension);
            ends[k].position[1] = 0.4;
            dynamics.evaluate(ends[k]);
            dynamics.step(ends[k], ends[k], 0.5);
            dynamics.step(ends[k], ends[k], 0.5);
        }
        assertThat(ends[1].position).startsWith(ends[0].position);
        assertThat(ends[1].momentum).startsWith(ends[0].momentum);
        assertThat(ends[1].energy()).isCloseTo(ends[0].energy(), within(1e-15));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 7, 23, 30})
    void aDenseProductHoldsForEverySize(int size) {
        double[][] covariance = new double[size][size];
        for (int i = 0; i < size * size; i++) {
            covariance[i / size][i % size] = Math.pow(0.6, Math.abs(i / size - i % size));
        }
        double[] vector = new SplittableRandom(1).doubles(size).toArray();
        double[] product = new double[size];
        DenseMetric.of(covariance).multiply(vector, product);
        assertThat(product)
                .containsExactly(
                        CommonOps_DDRM.mult(new DMatrixRMaj(covariance), new DMatrixRMaj(vector), null).data,
                        within(1e-12));
    }

    @Test
    void refusesMatricesThatAreNoCovariance() {
        assertThatThrownBy(() -> new InverseMetric.Dense(new double[][] {{1, 2}, {2, 1}}))
                .hasMessageContaining("not positive definite");
        assertThatThrownBy(() -> new InverseMetric.Dense(new double[][] {{1, 0.5}, {0.1, 1}}))
                .hasMessageContaining("[2,1] is 0.1, but [1,2] is 0.5");
        assertThatThrownBy(() -> new InverseMetric.Diagonal(new double[] {1, Double.NaN}))
                .hasMessageContaining("got NaN");
        assertThatThrownBy(() ->
                        new InverseMetric.LowRank(new double[] {1, 1}, new double[][] {{1, 1}}, new double[] {2}))
                .hasMessageContaining("orthonormal");
    }

    private static Point integrate(Dynamics dynamics, Point start, double step, int steps) {
        Point end = new Point(3);
        for (int i = 0; i < steps; i++) {
            dynamics.step(i == 0 ? start : end, end, step);
        }
        return end;
    }

    private static double[] unit(int axis) {
        double[] vector = new double[3];
        vector[axis] = 1;
        return vector;
    }
}
