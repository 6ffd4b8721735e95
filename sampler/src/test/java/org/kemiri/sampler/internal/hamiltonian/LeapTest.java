package org.kemiri.sampler.internal.hamiltonian;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kemiri.LogDensity;

class LeapTest {
    /**
     * A tenth of the mass is ten times as wide as the rest. Exact draws must stay exact: a right move is 4 standard errors off
     * once in 16,000 runs. The broken twin goes out at one rate and allows for another on the way back.
     */
    @ParameterizedTest
    @CsvSource({"0.1, true", "0.02, false"})
    void exactDrawsStayExactAndLeaveTheTailSoon(double rateFromCore, boolean right) {
        LogDensity mixture =
                (q, gradient) -> Math.log(0.9 * Math.exp(-q[0] * q[0] / 2) + 0.01 * Math.exp(-q[0] * q[0] / 200));
        var rng = new SplittableRandom(1);
        var dynamics = new Dynamics(mixture, LowRankMetric.ofScales(new double[] {1}), rng);
        var holder = new StaticTrajectory(dynamics, 1, 1, 0);
        Leap outwards = new Leap(dynamics, new double[1], 3, rateFromCore),
                inwards = new Leap(dynamics, new double[1], 3, 0.1);
        int left = 0, entered = 0, outside = 0;
        for (int draw = 0; draw < 100_000; draw++) {
            double start = rng.nextGaussian() * (rng.nextDouble() < 0.1 ? 10 : 1);
            holder.current().position[0] = start;
            dynamics.evaluate(holder.current());
            boolean wasOutside = Math.abs(start) > 3;
            (wasOutside ? inwards : outwards).run(holder);
            boolean isOutside = Math.abs(holder.current().position[0]) > 3;
            outside += wasOutside ? 1 : 0;
            left += wasOutside && !isOutside ? 1 : 0;
            entered += isOutside && !wasOutside ? 1 : 0;
        }
        assertThat(Math.abs(left - entered) < 4 * Math.sqrt(left + entered)).isEqualTo(right);
        assertThat(left).isGreaterThan(outside / 2);
    }
}
