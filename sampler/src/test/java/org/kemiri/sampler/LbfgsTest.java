package org.kemiri.sampler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kemiri.Target;
import org.kemiri.sampler.ModeSearch.Outcome;
import org.kemiri.sampler.Optimum.Termination;

class LbfgsTest {
    private static final Target ROSENBROCK = Target.of(2, () -> (q, gradient) -> {
        double bend = q[1] - q[0] * q[0];
        gradient[0] = 2 * (1 - q[0]) + 400 * q[0] * bend;
        gradient[1] = -200 * bend;
        return -(1 - q[0]) * (1 - q[0]) - 100 * bend * bend;
    });

    @Test
    void followsACurvedRidgeToItsTop() {
        List<Optimum> path = new ArrayList<>();
        Optimum end = Lbfgs.defaults().maximize(ROSENBROCK, Init.at(-1.2, 1), 1, path::add);
        assertThat(end.isMode()).isTrue();
        assertThat(end.values(ROSENBROCK, 1).get("q").toDoubles()).containsExactly(new double[] {1, 1}, within(1e-5));
        assertThat(end.gradients()).isLessThan(100);
        assertThat(path)
                .hasSize(end.iterations() + 1)
                .endsWith(end)
                .isSortedAccordingTo(Comparator.comparing(Optimum::logDensity));
    }

    @ParameterizedTest
    @CsvSource({"0, 20", "1, 21", "2, 30", "3, 31", "4, 10"})
    void eachToleranceHasCmdStansCode(int which, int code) {
        double[] t = new double[5];
        t[which] = which % 2 == 1 ? 1e9 : 1e-5;
        Lbfgs lbfgs = Lbfgs.stan().withTolerances(new Lbfgs.Tolerances(t[0], t[1], t[2], t[3], t[4]));
        assertThat(lbfgs.maximize(ROSENBROCK, Init.at(-1.2, 1), 1).termination().code())
                .isEqualTo(code);
    }

    @Test
    void saysWhenItGivesUp() {
        ModeSearch cut = Lbfgs.defaults().withMaxIterations(3).search(ROSENBROCK, Init.random(), 2, 1);
        assertThat(cut.outcome()).isEqualTo(Outcome.NOT_CONVERGED);
        assertThat(cut).hasToString("The optimiser did not converge: it reached the limit on iterations.");
        Target wrongGradient = line(x -> -x * x, x -> 2 * x);
        assertThat(Lbfgs.defaults().maximize(wrongGradient, Init.at(1), 1).termination())
                .isEqualTo(Termination.LINE_SEARCH_FAILED);
    }

    @Test
    void backsAwayFromWhereTheDensityIsUndefined() {
        Target gamma = line(x -> 0.001 * Math.log(x) - x, x -> 0.001 / x - 1);
        assertThat(Lbfgs.defaults().maximize(gamma, Init.at(50), 1).position()[0])
                .isCloseTo(0.001, within(1e-6));
    }

    @Test
    void tellsTheKindsOfLandscapeApart() {
        assertThat(outcome(Targets.chain(10, 0.99, 2))).isEqualTo(Outcome.ONE_MODE);
        assertThat(outcome(line(x -> -Math.exp(x), x -> -Math.exp(x))))
                .as("a mode at a bound")
                .isEqualTo(Outcome.ONE_MODE);
        assertThat(outcome(line(x -> -(x - 1e6) * (x - 1e6), x -> -2 * (x - 1e6))))
                .as("a far mode")
                .isEqualTo(Outcome.ONE_MODE);
        assertThat(outcome(line(x -> 2 * x * x - x * x * x * x, x -> 4 * x - 4 * x * x * x)))
                .isEqualTo(Outcome.EQUAL_MODES);
        assertThat(outcome(line(x -> x + 2 * x * x - x * x * x * x, x -> 1 + 4 * x - 4 * x * x * x)))
                .isEqualTo(Outcome.SEVERAL_MODES);
        assertThat(outcome(line(x -> -Math.log(Math.exp(x)), x -> -1)))
                .as("an exact fit")
                .isEqualTo(Outcome.UNBOUNDED);
    }

    @Test
    void aCentredHierarchyIsUnbounded() {
        double[] y = {0.3, -0.5, 0.8, 0.1, -0.2};
        Target hierarchy = Target.of(7, () -> (q, gradient) -> {
            double precision = Math.exp(-2 * q[6]);
            double logDensity = -5 * q[6];
            gradient[5] = 0;
            gradient[6] = -5;
            for (int j = 0; j < 5; j++) {
                double deviation = q[j] - q[5];
                logDensity -= 0.5 * (deviation * deviation * precision + (y[j] - q[j]) * (y[j] - q[j]));
                gradient[j] = y[j] - q[j] - deviation * precision;
                gradient[5] += deviation * precision;
                gradient[6] += deviation * deviation * precision;
            }
            return logDensity;
        });
        assertThat(Lbfgs.defaults().search(hierarchy, Init.random(), 20, 1).ends())
                .allMatch(Optimum::unbounded);
    }

    @Test
    void aVerySharpModeIsStillAMode() {
        Target precise = Target.of(2, () -> (q, gradient) -> {
            double precision = Math.exp(-2 * q[1]);
            double squares = (q[0] - 1) * (q[0] - 1) + 1e-10;
            gradient[0] = -20 * (q[0] - 1) * precision;
            gradient[1] = 20 * (squares * precision - 1);
            return -20 * (q[1] + 0.5 * squares * precision);
        });
        assertThat(outcome(precise)).isEqualTo(Outcome.ONE_MODE);
    }

    private static Outcome outcome(Target target) {
        return Lbfgs.defaults().search(target, Init.random(), 12, 1).outcome();
    }

    private static Target line(DoubleUnaryOperator value, DoubleUnaryOperator slope) {
        return Target.of(1, () -> (q, gradient) -> {
            gradient[0] = slope.applyAsDouble(q[0]);
            return value.applyAsDouble(q[0]);
        });
    }
}
