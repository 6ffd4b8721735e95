package org.kemiri.sampler.internal.hamiltonian;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.kemiri.LogDensity;
import org.kemiri.sampler.Targets;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.parts.Metric;

class QuarterTurnTest {
    private static final String METRICS = "org.kemiri.sampler.internal.hamiltonian.DynamicsTest#metrics";

    @ParameterizedTest
    @MethodSource(METRICS)
    void onTheMetricsNormalItForgetsItsStartAndKeepsItsEnergy(Metric metric) {
        double[] centre = {5, -2, 40};
        DMatrixRMaj precision = new DMatrixRMaj(metric.covariance());
        CommonOps_DDRM.invert(precision);
        LogDensity normal = (q, gradient) -> {
            double[] towardsCentre = centre.clone();
            Vectors.addScaled(towardsCentre, -1, q);
            Arrays.setAll(gradient, i -> Vectors.dot(precision.get2DData()[i], towardsCentre));
            return -0.5 * Vectors.dot(gradient, towardsCentre);
        };
        for (int steps : new int[] {1, 2, 7, QuarterTurn.MOST_STEPS}) {
            var dynamics = new Dynamics(normal, metric, new SplittableRandom(steps));
            var holder = new StaticTrajectory(dynamics, 3, 1, 0);
            Point start = holder.current();
            dynamics.evaluate(start);

            new QuarterTurn(dynamics, 3).run(holder, steps, centre);

            double[] expected = centre.clone();
            Vectors.addScaled(expected, 1, new Dynamics(normal, metric, new SplittableRandom(steps)).drawVelocity());
            assertThat(holder.current().position).containsExactly(expected, within(1e-9));
            assertThat(holder.current().energy()).isCloseTo(start.energy(), within(1e-8));
        }
    }

    @ParameterizedTest
    @MethodSource(METRICS)
    void theWorkOfItsKicksGivesTheKineticEnergyOfItsEnd(Metric metric) {
        var dynamics = new Dynamics(Targets.funnel(3).newDensity(), metric, new SplittableRandom(1));
        var holder = new StaticTrajectory(dynamics, 3, 1, 0);
        var turn = new QuarterTurn(dynamics, 3);
        dynamics.evaluate(holder.current());
        do {
            turn.run(holder, 3, new double[3]);
        } while (!turn.moved());

        Point end = holder.current();
        double[] velocity = end.velocity.clone();
        Vectors.addScaled(velocity, Math.tan(Math.PI / 12), end.acceleration);
        var momentum = new DMatrixRMaj(3, 1);
        CommonOps_DDRM.solve(new DMatrixRMaj(metric.covariance()), new DMatrixRMaj(velocity), momentum);
        assertThat(end.kineticEnergy).isCloseTo(0.5 * Vectors.dot(momentum.data, velocity), within(1e-12));
    }

    /**
     * Exact draws of the logarithm of an exponential variate must stay exact under turns that fit it badly. A right turn
     * passes 4 standard errors once in 16,000 tries. The broken twin moves the centre while the metric stays.
     */
    @ParameterizedTest
    @CsvSource({"1, 1, 0, true", "2, 3, 0, true", "1, 2, 0, true", "1, 1, 1, false"})
    void aSkewedTargetIsLeftAsItIs(int oddSteps, int evenSteps, double centreShift, boolean right) {
        int draws = 50_000;
        LogDensity skewed = (q, gradient) -> {
            gradient[0] = 1 - Math.exp(q[0]);
            return q[0] - Math.exp(q[0]);
        };
        var rng = new SplittableRandom(1);
        var dynamics = new Dynamics(skewed, LowRankMetric.ofScales(new double[] {0.8}), rng);
        var holder = new StaticTrajectory(dynamics, 1, 1, 0);
        var turn = new QuarterTurn(dynamics, 1);
        double excess = 0;
        for (int draw = 0; draw < draws; draw++) {
            holder.current().position[0] = Math.log(-Math.log(1 - rng.nextDouble()));
            dynamics.evaluate(holder.current());
            for (int i = 1; i <= 4; i++) {
                turn.run(holder, i % 2 == 1 ? oddSteps : evenSteps, new double[] {0.3 - centreShift * (i / 4)});
            }
            excess += Math.exp(holder.current().position[0]) - 1;
        }
        assertThat(Math.abs(excess) / Math.sqrt(draws) < 4).as("%s", excess).isEqualTo(right);
    }

    @Test
    void aChangeOfMetricLeavesNoTraceOfTheOldOne() {
        var dynamics = new Dynamics(
                Targets.standardNormal(3).newDensity(),
                LowRankMetric.ofScales(new double[] {0.7, 1, 1.2}),
                new SplittableRandom(1));
        var holder = new StaticTrajectory(dynamics, 3, 1, 0);
        var turn = new QuarterTurn(dynamics, 3);
        dynamics.evaluate(holder.current());
        for (int steps = 1; steps <= 2; steps++) {
            dynamics.setMetric(LowRankMetric.ofScales(new double[] {0.7, 1, 1.2}), holder.current());
            do {
                turn.run(holder, steps, new double[3]);
            } while (!turn.moved());

            dynamics.setMetric(LowRankMetric.ofScales(new double[] {1, 1, 1}), holder.current());
            turn.run(holder, steps, new double[3]);
            assertThat(turn.symmetricAcceptStat()).isCloseTo(1, within(1e-12));
        }
    }

    @Test
    void aPointWithNoGradientIsRefused() {
        LogDensity kinked = (q, gradient) -> {
            gradient[0] = q[0] > 0 ? Double.NaN : -q[0];
            return -0.5 * q[0] * q[0];
        };
        var dynamics = new Dynamics(kinked, LowRankMetric.ofScales(new double[] {1}), new SplittableRandom(1));
        var holder = new StaticTrajectory(dynamics, 1, 1, 0);
        var turn = new QuarterTurn(dynamics, 1);
        dynamics.evaluate(holder.current());
        for (int i = 0; i < 50; i++) {
            turn.run(holder, 1, new double[1]);
            assertThat(holder.current().position[0]).isNotPositive();
            assertThat(turn.divergent()).isNotEqualTo(turn.moved());
        }
    }
}
