package org.kemiri.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.inference.KolmogorovSmirnovTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.kemiri.Layout;
import org.kemiri.LogDensity;
import org.kemiri.ModelException;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.sampler.Draws;

/**
 * A Java model and its twin in Stan agree in density, gradient, scores, simulation and prediction. Random draws are
 * compared by Kolmogorov and Smirnov's distance at a false-alarm rate of 1e-6 for each of under 1,000 columns, so of
 * 0.001 in all.
 */
class TwinTest {
    private static final int DRAWS = 3000;
    private static final double MOST_DISTANCE = Math.sqrt(Math.log(2 / 1e-6) / DRAWS);
    private static final Values ROWS = rows(new double[] {-0.4, 0.9, 0.1, 0.5}, new double[] {0, 0.5, 2, 0.25});
    private static final Values NEW_ROWS = rows(new double[] {0.7, -0.2}, new double[] {0.5, 0.1});

    private static Values rows(double[] x, double[] limit) {
        return Values.empty().with("N", x.length).with("x", x).with("limit", limit);
    }

    /** The twins, bound to one data set. */
    private record Pair(Posterior java, Posterior stan, Values truth) {
        static Pair of(Twin twin) {
            Program java = twin.java();
            Values truth = java.simulate(ROWS, new SplittableRandom(1));
            Values data = ROWS.with("y", truth.get("y"));
            return new Pair(java.bind(data), twin.stan().bind(data), truth);
        }

        void compareDensities() {
            TwinTest.compareDensities(java, stan);
        }

        void compareScores() {
            Draws expected = FixedDraws.scattered(java, 3).logLikelihood().draws();
            Draws actual = FixedDraws.scattered(stan, 3).logLikelihood().draws();
            assertThat(actual.layout().width()).isEqualTo(4);
            for (int n = 0; n < 4; n++) {
                assertThat(actual.column(n).toArray())
                        .containsExactly(expected.column(n).toArray(), within(1e-9));
            }
        }

        void compareSimulations() {
            Draws expected = simulations(java);
            Draws actual = simulations(stan);
            actual.layout().entries().forEach(entry -> compare(entry.name(), expected, actual));
        }

        private static Draws simulations(Posterior of) {
            Posterior generator = of.program().generator(Set.of("y"), Set.of()).bind(ROWS);
            return FixedDraws.scattered(generator, DRAWS).draws();
        }

        void comparePredictions() {
            var random = new SplittableRandom(3);
            compare(
                    "y",
                    FixedDraws.at(java, truth, DRAWS).predict(NEW_ROWS, random),
                    FixedDraws.at(stan, truth, DRAWS).predict(NEW_ROWS, random));
        }
    }

    private static void compareDensities(Posterior java, Posterior stan) {
        int size = java.dimension();
        assertThat(stan.dimension()).isEqualTo(size);
        LogDensity first = java.newDensity();
        LogDensity second = stan.newDensity();
        var random = new SplittableRandom(4);
        double[] gaps = new double[4];
        for (int i = 0; i < gaps.length; i++) {
            double[] position = random.doubles(size, -1, 1).toArray();
            double[] expected = new double[size];
            double[] actual = new double[size];
            gaps[i] = first.evaluate(position, expected) - second.evaluate(position, actual);
            assertThat(gaps[i]).isFinite().isCloseTo(gaps[0], within(1e-9));
            assertThat(actual).containsExactly(expected, within(1e-9));
        }
    }

    private static void compare(String name, Draws expected, Draws actual) {
        Layout.Entry first = expected.layout().find(name).orElseThrow();
        Layout.Entry second = actual.layout().find(name).orElseThrow();
        assertThat(second.sizes()).isEqualTo(first.sizes());
        for (int i = 0; i < first.length(); i++) {
            double distance = new KolmogorovSmirnovTest()
                    .kolmogorovSmirnovStatistic(
                            expected.column(first.offset() + i).toArray(),
                            actual.column(second.offset() + i).toArray());
            assertThat(distance).as(first.elementName(i)).isLessThan(MOST_DISTANCE);
        }
    }

    private static final List<Consumer<Pair>> COMPARISONS =
            List.of(Pair::compareDensities, Pair::compareScores, Pair::compareSimulations, Pair::comparePredictions);

    static Stream<Twin> twins() {
        return Stream.of(Twin.Java.families(), Twin.Java.modifiers()).flatMap(List::stream);
    }

    @ParameterizedTest
    @MethodSource("twins")
    void twinsAgree(Twin twin) {
        Pair pair = Pair.of(twin);
        COMPARISONS.forEach(comparison -> comparison.accept(pair));
    }

    /** Predictions differ: Java's series goes on from its last state, and the Stan program says where its own starts. */
    @ParameterizedTest
    @MethodSource("org.kemiri.io.Twin$Java#series")
    void seriesAgree(Twin twin) {
        Pair pair = Pair.of(twin);
        pair.compareDensities();
        pair.compareScores();
        pair.compareSimulations();
    }

    static Stream<Twin> brokenTwins() {
        return Stream.of(
                Twin.Java.CENSORED.with("mu[n], s", "mu[n], 2 * s"),
                Twin.Java.INFLATED.with("(w)", "(1 - w)"),
                Twin.Java.MIXED.with("m[k]", "m[4 - k]"),
                Twin.Java.TRUNCATED.with("lccdf(0.5", "lccdf(0"));
    }

    @ParameterizedTest
    @MethodSource("brokenTwins")
    void everyComparisonTellsABrokenTwin(Twin twin) {
        Pair pair = Pair.of(twin);
        for (Consumer<Pair> comparison : COMPARISONS) {
            assertThatThrownBy(() -> comparison.accept(pair)).isInstanceOf(AssertionError.class);
        }
    }

    @Test
    void rowsCensoredByFlagsAgreeAndAreSimulatedOnlyFromTheirRecords() {
        Values data = ROWS.with("flag", new int[] {0, 1, 1, 0}).with("y", new double[] {0.3, 1, -1, 2});
        var pair = new Pair(
                Twin.Java.FLAGGED.java().bind(data), Twin.Java.FLAGGED.stan().bind(data), data);
        pair.compareDensities();
        pair.compareScores();
        assertThatThrownBy(() -> Pair.simulations(pair.java)).isInstanceOf(ModelException.class);
        assertThatThrownBy(() -> Pair.simulations(pair.stan)).hasMessageContaining("Add flag to --simulate");
    }

    @Test
    void aMissingValueIsAParameter() {
        Values data = ROWS.with("z", new double[] {1, 0, -1, 2});
        compareDensities(
                Twin.Java.GAPPED.java().bind(data.with("y", new double[] {0.3, Double.NaN, -1, 2})),
                Twin.Java.GAPPED.stan().bind(data.with("y", new double[] {0.3, 0, -1, 2})));
    }
}
