package org.kemiri.sampler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.KemiriException;
import org.kemiri.Target;

/** Tolerances on draws are at least four standard errors, so a right method fails a check under once in 10,000 seeds. */
class ApproximationTest {
    private static final double CORRELATION = 0.9;

    /** The logarithm of a gamma variable: skewed, with a known mean, mode and best normal. */
    private static Target logGamma(double shape) {
        return Target.of(1, () -> (q, gradient) -> {
            gradient[0] = shape - Math.exp(q[0]);
            return shape * q[0] - Math.exp(q[0]);
        });
    }

    /** Unit normals of equal mass at -8 and 8. */
    private static Target twoModes() {
        return Target.of(1, () -> (q, gradient) -> {
            gradient[0] = -q[0] + 8 * Math.tanh(8 * q[0]);
            return -q[0] * q[0] / 2 + Math.abs(8 * q[0]) + Math.log1p(Math.exp(-Math.abs(16 * q[0])));
        });
    }

    private static List<Problem.Kind> problems(Fit fit) {
        return fit.summary().problems().stream().map(Problem::kind).toList();
    }

    /** An intercept beside an effect for every group, under vague priors. Its sd is 300, and Pathfinder's about 0.5. */
    @Test
    void aRidgeIsDistrustedThoughParetoKIsLow() {
        Target ridge = Target.of(11, () -> (q, gradient) -> {
            double sum = 0;
            for (int i = 0; i < q.length; i++) {
                gradient[i] = -1e-6 * q[i];
                sum -= 1e-6 * q[i] * q[i] / 2;
            }
            for (int group = 1; group < q.length; group++) {
                double residual = Math.sin(group) - q[0] - q[group];
                gradient[0] += 40 * residual;
                gradient[group] += 40 * residual;
                sum -= 20 * residual * residual;
            }
            return sum;
        });
        List<ApproximationReport> reports = new ArrayList<>();
        for (int seed = 1; seed <= 12; seed++) {
            reports.add(Pathfinder.defaults()
                    .withSeed(seed)
                    .withThreads(1)
                    .draw(ridge)
                    .report());
        }
        assertThat(reports).noneMatch(ApproximationReport::isReliable);
        assertThat(reports)
                .anyMatch(report ->
                        report.paretoK() < 0.7 && report.problems().toString().contains("3 times as wide"));
    }

    @Test
    void laplaceIsExactOnANormalWhateverItsScales() {
        int size = 8;
        ApproximateDraws draws = Laplace.defaults().draw(Targets.chain(size, CORRELATION, 0.1));
        double logMass = size * Math.log(2 * Math.PI) / 2
                + (size - 1) * Math.log(1 - CORRELATION * CORRELATION) / 2
                + size * (size - 1) / 2.0 * Math.log(0.1);
        for (int draw = 0; draw < draws.size(); draw++) {
            assertThat(draws.logDensity(draw) - draws.logApproximation(draw)).isCloseTo(logMass, within(1e-7));
        }
        assertThat(draws.report().problems()).isEmpty();
        assertThat(draws.report().paretoK()).isEqualTo(Double.NEGATIVE_INFINITY);
        assertThat(draws.report().effectiveDraws()).isCloseTo(1000, within(1e-6));
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-7, 1, 1e7})
    void theHessianIsRightInAnyUnits(double unit) {
        Target scaled = Target.of(1, () -> (q, gradient) -> {
            gradient[0] = (5 - 5 * Math.exp(q[0] / unit)) / unit;
            return 5 * q[0] / unit - 5 * Math.exp(q[0] / unit);
        });
        List<Double> found = new ArrayList<>();
        Laplace.defaults()
                .withMode(0)
                .onHessian(rows -> found.add(rows[0][0] * unit * unit))
                .draw(scaled);
        assertThat(found.get(0)).isCloseTo(-5, within(1e-4));
    }

    @Test
    void drawsThatTheirWeightsWouldMoveAreFlaggedAndResamplingMovesThem() {
        Target skewed = Target.of(1, () -> (q, gradient) -> {
            // A normal with an sd of 1 below its mode and 0.5 above, whose mean is -0.399.
            double precision = q[0] < 0 ? 1 : 4;
            gradient[0] = -precision * q[0];
            return -precision * q[0] * q[0] / 2;
        });
        Laplace wide = Laplace.defaults().withMode(-0.001).withDraws(4000).withProposals(16_000);
        Fit raw = wide.run(skewed);
        assertThat(raw.approximation().orElseThrow().paretoK()).isLessThan(0.5);
        assertThat(raw.summary().problems()).singleElement().asString().contains("sd too high");
        Fit resampled = wide.withResampling(true).run(skewed).requireReliable();
        assertThat(resampled.real("q[1]").mean()).isCloseTo(-0.399, within(0.06));
    }

    @Test
    void laplaceSaysWhenThereIsNoModeOrMoreThanOne() {
        Target bottomless = Target.of(2, () -> (q, gradient) -> {
            gradient[0] = -1 + q[1] * q[1] * Math.exp(-2 * q[0]);
            gradient[1] = -q[1] * Math.exp(-2 * q[0]);
            return -q[0] - q[1] * q[1] * Math.exp(-2 * q[0]) / 2;
        });
        assertThatThrownBy(() -> Laplace.defaults().run(bottomless)).isInstanceOf(ApproximationException.class);
        assertThatThrownBy(() -> Laplace.defaults().withMode(0).run(twoModes()))
                .hasMessageContaining("does not curve down");
        Fit one = Laplace.defaults().withInits(List.of(Init.at(-1), Init.at(1))).run(twoModes());
        assertThat(one.approximation().orElseThrow().paretoK()).isNegative();
        assertThat(one.summary().isReliable()).isFalse();
    }

    @Test
    void pathfinderWeighsModesByTheirMassNotByThePathsThatFoundThem() {
        Fit fit = Pathfinder.defaults()
                .withInits(List.of(Init.at(-3), Init.at(3), Init.at(4), Init.at(5)))
                .run(twoModes());
        assertThat(fit.requireReliable().probability(draw -> draw.get("q").get(0) > 0))
                .isCloseTo(0.5, within(0.07));
    }

    @Test
    void pathfinderLearnsCorrelationsAndScales() {
        Fit fit = Pathfinder.defaults().run(Targets.chain(6, CORRELATION, 3)).requireReliable();
        for (int i = 0; i < 6; i++) {
            assertThat(fit.draws().column(i).mean() / Math.pow(3, i)).isCloseTo(0, within(0.16));
            assertThat(fit.draws().column(i).sd() / Math.pow(3, i)).isCloseTo(1, within(0.12));
        }
    }

    @Test
    void pathfinderIsFlaggedOnAFunnel() {
        assertThat(problems(Pathfinder.defaults().run(Targets.funnel(10)))).contains(Problem.Kind.POOR_APPROXIMATION);
    }

    @Test
    void theMeanFieldHasTheConditionalScalesAndIsFlaggedWhereFullRankIsRight() {
        Target pair = Targets.chain(2, CORRELATION, 100);
        Fit narrow = Advi.meanField().withGradientDraws(10).withDraws(4000).run(pair);
        assertThat(narrow.real("q[2]").sd() / 100).isCloseTo(Math.sqrt(1 - CORRELATION * CORRELATION), within(0.04));
        assertThat(problems(narrow)).containsExactly(Problem.Kind.POOR_APPROXIMATION);
        assertThat(Advi.fullRank()
                                .withDraws(4000)
                                .run(pair)
                                .requireReliable()
                                .real("q[2]")
                                .sd()
                        / 100)
                .isCloseTo(1, within(0.06));
    }

    /** Its mean lies half a variance below the mode, where the first guess is centred. */
    @ParameterizedTest
    @ValueSource(strings = {"meanfield", "fullrank"})
    void adviFindsTheBestNormalForASkewedTarget(String family) {
        ApproximateDraws draws =
                Approximation.parse(family + ":gradient-draws=20").orElseThrow().draw(logGamma(2));
        assertThat(draws.centre()[0]).isCloseTo(Math.log(2) - 0.25, within(0.04));
        assertThat(draws.logPeak()).isCloseTo(-Math.log(Math.PI) / 2, within(0.05));
    }

    @Test
    void fullRankLearnsMoreCorrelationsThanAPathCan() {
        Fit fit = Advi.fullRank().withDraws(4000).run(Targets.chain(40, 0.8, 1)).requireReliable();
        assertThat(fit.real("q[20]").sd()).isCloseTo(1, within(0.1));
    }

    @Test
    void adviSaysWhenItStoppedShort() {
        assertThat(problems(Advi.meanField().withMaxIterations(150).run(Targets.standardNormal(2))))
                .contains(Problem.Kind.NOT_CONVERGED);
    }

    @Test
    void drawsBeyondAWallAreFlaggedOrResampledAway() {
        Target walled = Target.of(1, () -> (q, gradient) -> {
            gradient[0] = -q[0];
            return q[0] < -2 ? Double.NaN : -q[0] * q[0] / 2;
        });
        assertThat(Laplace.defaults().run(walled).summary().problems())
                .first()
                .asString()
                .contains("zero or undefined");
        assertThat(Pathfinder.defaults().run(walled).real("q[1]").toArray())
                .doesNotContain(Double.NaN)
                .matches(draws -> Arrays.stream(draws).allMatch(draw -> draw >= -2));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.3, 1.1})
    void paretoKIsTheShapeOfTheWeights(double shape) {
        double[] logRatios = new SplittableRandom(1)
                .doubles(100_000)
                .map(uniform -> -shape * Math.log(uniform))
                .toArray();
        ApproximationReport report = ApproximationReport.ofLogRatios("other", logRatios);
        assertThat(report.paretoK()).isCloseTo(shape, within(4 * (1 + shape) / Math.sqrt(950)));
        assertThat(report.isReliable()).isEqualTo(shape < 0.7);
        assertThat(ApproximationReport.ofLogRatios("other", Arrays.copyOf(logRatios, 30))
                        .isReliable())
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "pathfinder:paths=3,history=6",
                "laplace:starts=2,resample=on",
                "meanfield:tolerance=0.1",
                "fullrank"
            })
    void theSeedFixesTheDrawsWhichSurviveSaving(String text, @TempDir Path folder) throws IOException {
        Approximation<?> method = Approximation.parse(text).orElseThrow().withDraws(50);
        assertThat(method).hasToString(text);
        Target target = Targets.funnel(2);
        Fit fit = method.withThreads(1).run(target);
        double[] draws = fit.real("q[1]").toArray();
        assertThat(method.withThreads(3).run(target).real("q[1]").toArray()).isEqualTo(draws);
        assertThat(method.withSeed(2).run(target).real("q[1]").toArray()).isNotEqualTo(draws);

        fit.save(folder.resolve("fit"));
        Fit loaded = Fit.load(folder.resolve("fit"));
        assertThat(loaded.approximation()).isEqualTo(fit.approximation());
        assertThat(loaded.summary()).hasToString(fit.summary().toString());
        assertThat(loaded.summary().toString())
                .contains("Approximate draws from " + text)
                .doesNotContain("r_hat");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "laplace:paths=2 | are starts, resample, proposals",
                "pathfinder:paths=0 | at least 1, got 0",
                "fullrank:resample=yes | on or off",
                "meanfield:iterations=x | a number"
            })
    void badSettingsAreNamed(String text, String message) {
        assertThatThrownBy(() -> Approximation.parse(text))
                .isInstanceOf(KemiriException.class)
                .hasMessageContaining(message);
    }

    @Test
    void anInterruptStopsEveryThread() {
        Thread caller = Thread.currentThread();
        Set<Thread> workers = ConcurrentHashMap.newKeySet();
        Target endless = Target.of(1, () -> (q, gradient) -> {
            workers.add(Thread.currentThread());
            caller.interrupt();
            while (!Thread.currentThread().isInterrupted()) {
                LockSupport.park();
            }
            gradient[0] = -q[0];
            return -q[0] * q[0] / 2;
        });
        assertThatThrownBy(() -> Pathfinder.defaults().withThreads(2).run(endless))
                .isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(workers).isNotEmpty().doesNotContain(caller);
    }
}
