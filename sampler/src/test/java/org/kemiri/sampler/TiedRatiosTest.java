package org.kemiri.sampler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.kemiri.sampler.internal.diagnose.ParetoSmoothing;

/** Leaving one out, where the importance ratios take few values. Each is given as a function of its upper tail area. */
class TiedRatiosTest {
    private static final int DRAWS = 4000;

    private static double[] ratios(DoubleUnaryOperator ratio) {
        return IntStream.range(0, DRAWS)
                .mapToDouble(i -> ratio.applyAsDouble((i * 997 % DRAWS + 0.5) / DRAWS))
                .toArray();
    }

    private static Elpd leaveOut(double[] ratios) {
        var estimate = ParetoSmoothing.leaveOut(
                Arrays.stream(ratios).map(r -> -Math.log(r)).toArray());
        return new Elpd(List.of(new Elpd.Point("y", estimate.logDensity(), 0, estimate.shape())), DRAWS, "");
    }

    @Test
    void boundedRatiosRaiseNoAlarm() {
        List<DoubleUnaryOperator> cases = List.of(
                u -> u < 0.5 ? 1.01 : 1,
                u -> u < 0.5 ? 1e30 : 1,
                u -> u < 0.02 ? 3 : 1,
                u -> u < 1.0 / DRAWS ? 2 : 1,
                u -> u < 0.005 ? 1.5 : u < 0.04 ? 1.001 : 1,
                u -> 1 + 1e-16 * Math.floor(Math.min(1 / u, 9)),
                u -> Math.min(1 / u, 10));
        for (DoubleUnaryOperator ratio : cases) {
            double[] ratios = ratios(ratio);
            Elpd elpd = leaveOut(ratios);
            assertThat(elpd.warnings()).as("case %d", cases.indexOf(ratio)).isEmpty();
            assertThat(elpd.estimate())
                    .isCloseTo(-Math.log(Arrays.stream(ratios).average().orElseThrow()), within(1e-9));
        }
    }

    @Test
    void heavyTailsStillAlarm() {
        List<DoubleUnaryOperator> cases = List.of(
                u -> 1 / u,
                u -> Math.pow(u, -0.85),
                u -> Math.pow(2, Math.floor(-Math.log(u) / Math.log(2))),
                u -> Math.max(1, 0.02 / u),
                u -> u < 6.0 / DRAWS ? 1e30 : 1,
                u -> u < 1.0 / DRAWS ? 1000 : 1);
        for (DoubleUnaryOperator ratio : cases) {
            assertThat(leaveOut(ratios(ratio)).warnings())
                    .as("case %d", cases.indexOf(ratio))
                    .hasSize(1);
        }
    }
}
