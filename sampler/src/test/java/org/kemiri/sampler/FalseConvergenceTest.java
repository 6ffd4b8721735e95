package org.kemiri.sampler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.kemiri.Target;
import org.kemiri.sampler.ModeSearch.Outcome;

/** Places where a climb slows down, and so meets a tolerance, far from any mode. */
class FalseConvergenceTest {
    private static final List<Lbfgs> OPTIMISERS = List.of(Lbfgs.defaults(), Lbfgs.stan());

    private static final Target POISSON = Target.of(2, () -> (q, gradient) -> {
        double[] x = {12, 16, 19, 23, 26, 30, 33, 36, 40, 43, 47, 50}, y = {5, 3, 6, 5, 8, 7, 12, 8, 13, 12, 9, 8};
        double logDensity = gradient[0] = gradient[1] = 0;
        for (int i = 0; i < x.length; i++) {
            double logRate = q[0] + q[1] * x[i];
            logDensity += y[i] * logRate - Math.exp(logRate);
            gradient[0] += y[i] - Math.exp(logRate);
            gradient[1] += (y[i] - Math.exp(logRate)) * x[i];
        }
        return logDensity;
    });

    /** Each has one mode, of this height. */
    static Stream<Arguments> concave() {
        return Stream.of(
                Arguments.of(POISSON, 106.94),
                Arguments.of(Pitfall.logGammas(5, 0.9999, 1), 5 * (2 * Math.log(2) - 2)),
                Arguments.of(Pitfall.logGammas(5, 0, 0.005), 5 * (2 * Math.log(2) - 2)),
                Arguments.of(normals(0, 1, 1e9), 0),
                Arguments.of(normals(0, 1e-9, 1, 1e6), 0),
                Arguments.of(normals(-1e9, 1, 1e3), -1e9));
    }

    @ParameterizedTest
    @MethodSource("concave")
    void everyStartReachesTheOnlyMode(Target target, double height) {
        for (Lbfgs lbfgs : OPTIMISERS) {
            ModeSearch search = lbfgs.search(target, Init.random(), 50, 1);
            assertThat(search.outcome()).isEqualTo(Outcome.ONE_MODE);
            assertThat(search.ends())
                    .allSatisfy(end -> assertThat(end.logDensity()).isCloseTo(height, within(0.01)));
        }
    }

    @Test
    void aSaddleOrAMinimumIsLeft() {
        Target product = Target.of(2, () -> (q, gradient) -> {
            double residual = 3 - q[0] * q[1];
            gradient[0] = residual * q[1] - q[0];
            gradient[1] = residual * q[0] - q[1];
            return -0.5 * (residual * residual + q[0] * q[0] + q[1] * q[1]);
        });
        Target twoPeaks = Target.of(1, () -> (q, gradient) -> {
            gradient[0] = 4 * q[0] * (1 - q[0] * q[0]);
            return -Math.pow(1 - q[0] * q[0], 2);
        });
        for (Lbfgs lbfgs : OPTIMISERS) {
            assertThat(lbfgs.maximize(product, Init.within(0), 1).logDensity()).isCloseTo(-2.5, within(1e-3));
            assertThat(lbfgs.maximize(product, Init.at(1, -1), 1).logDensity()).isCloseTo(-2.5, within(1e-3));
            assertThat(lbfgs.maximize(twoPeaks, Init.within(0), 1).logDensity()).isCloseTo(0, within(1e-3));
        }
    }

    @Test
    void aPlateauIsNoSecondMode() {
        Target bump = Target.of(1, () -> (q, gradient) -> {
            double room = Math.max(0, 1 - q[0] * q[0]);
            gradient[0] = -4 * q[0] * room;
            return room * room;
        });
        ModeSearch search = Lbfgs.defaults().search(bump, Init.random(), 20, 1);
        assertThat(search.ends()).anyMatch(end -> end.logDensity() == 0);
        assertThat(search.outcome()).isEqualTo(Outcome.ONE_MODE);
    }

    @Test
    void aClimbThatRunsAwayHasNotConverged() {
        Target exactFit = Target.of(1, () -> (q, gradient) -> {
            gradient[0] = -1;
            return -Math.log(Math.exp(q[0]));
        });
        assertThat(Lbfgs.stan().search(exactFit, Init.random(), 10, 1).ends())
                .allMatch(end -> end.unbounded() && !end.termination().converged());
    }

    /** Independent normals, each with its mode ten standard deviations from zero. */
    private static Target normals(double height, double... scales) {
        return Target.of(scales.length, () -> (q, gradient) -> {
            double squares = 0;
            for (int i = 0; i < q.length; i++) {
                double score = q[i] / scales[i] - 10;
                gradient[i] = -score / scales[i];
                squares += score * score;
            }
            return height - 0.5 * squares;
        });
    }
}
