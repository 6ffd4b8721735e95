package org.kemiri.sampler.internal.adapt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.kemiri.Target;
import org.kemiri.sampler.Targets;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.internal.hamiltonian.LowRankMetric;
import org.kemiri.sampler.internal.optimize.Iterate;
import org.kemiri.sampler.parts.Metric;

class FisherFitTest {
    private final SplittableRandom rng = new SplittableRandom(5);

    @Test
    void aFewArbitraryPointsGiveTheCovarianceOfANormal() {
        double[][] points = normals(6, 4);
        Directions solved = Directions.solve(
                Vectors.transposed(points), Vectors.transposed(gradients(Targets.chain(4, 0.9, 1), points)));
        double[][] covariance =
                new LowRankMetric(Vectors.filled(4, 1), solved.vectors(), solved.eigenvalues()).covariance();
        for (int i = 0; i < 4; i++) {
            for (int j = 0; j < 4; j++) {
                assertThat(covariance[i][j]).isCloseTo(Math.pow(0.9, Math.abs(i - j)), within(1e-4));
            }
        }
    }

    @Test
    void independentNormalsGetTheirVariancesAndNoDirections() {
        var metric = (LowRankMetric) fit(Targets.chain(30, 0, 1.5), normals(8, 30));
        assertThat(metric.rank()).isZero();
        for (int i = 0; i < 30; i++) {
            assertThat(metric.variances()[i]).isCloseTo(Math.pow(1.5, 2 * i), withinPercentage(1e-8));
        }
    }

    @Test
    void findsOneSlowDirectionAmongFarMoreDimensionsThanDraws() {
        int dimension = 1000;
        double stretch = 10;
        Target target = Target.of(dimension, () -> (q, gradient) -> {
            double shrunkMean = (1 - 1 / (stretch * stretch)) * Vectors.mean(q, 0, dimension);
            Arrays.setAll(gradient, i -> shrunkMean - q[i]);
            return 0;
        });
        double[][] draws = normals(150, dimension);
        for (double[] draw : draws) {
            Vectors.addScaled(draw, (stretch - 1) * Vectors.mean(draw, 0, dimension), Vectors.filled(dimension, 1));
        }

        var metric = (LowRankMetric) fit(target, draws);

        assertThat(metric.eigenvalues()).hasSize(1);
        assertThat(metric.eigenvalues()[0]).isBetween(20.0, 200.0);
        assertThat(Math.abs(Arrays.stream(metric.directions()[0]).sum())).isGreaterThan(0.98 * Math.sqrt(dimension));
    }

    @Test
    void drawsThatSayNothingLeaveAUsableMetric() {
        for (double gradient : new double[] {0, 1e300, Double.NaN}) {
            double[][] gradients = normals(12, 3);
            Arrays.stream(gradients).forEach(row -> Vectors.scale(row, gradient));
            Metric metric = new FisherFit(3, MetricForm.DENSE, () -> 100).fit(normals(12, 3), gradients);
            assertThat(metric.variances()).containsExactly(new double[] {1, 1, 1}, within(1e-12));
        }
    }

    private static Metric fit(Target target, double[][] draws) {
        return new FisherFit(target.dimension(), MetricForm.AUTO, () -> 1).fit(draws, gradients(target, draws));
    }

    private static double[][] gradients(Target target, double[][] points) {
        return Arrays.stream(points)
                .map(point -> Iterate.at(point, target.newDensity()).gradient())
                .toArray(double[][]::new);
    }

    private double[][] normals(int count, int dimension) {
        return Stream.generate(() -> DoubleStream.generate(rng::nextGaussian)
                        .limit(dimension)
                        .toArray())
                .limit(count)
                .toArray(double[][]::new);
    }
}
