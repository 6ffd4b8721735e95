package org.kemiri.sbc.internal.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UniformityTest {
    @ParameterizedTest
    @CsvSource({"12, 5", "9, 6", "30, 2", "20, 3"})
    void gammaHasItsExactNullDistribution(int simulations, int bins) {
        TreeMap<Double, Double> chances = nullOf(simulations, bins, GammaTest::logGamma);
        for (double logGamma : chances.keySet()) {
            double exact = chances.headMap(logGamma + 1e-11).values().stream()
                    .mapToDouble(p -> p)
                    .sum();
            double computed = GammaTest.pValue(logGamma, simulations, bins);
            if (computed > 1e-7) assertThat(computed).isCloseTo(exact, within(1e-10));
            else assertThat(computed).isGreaterThan(exact * (1 - 1e-9));
        }
    }

    @ParameterizedTest
    @CsvSource({"60, 2", "50, 3", "50, 4", "25, 5", "8, 10", "3, 40", "2, 100"})
    void scoreTestsHoldTheirLevelWhereRanksAreFew(int simulations, int bins) {
        for (ScoreTest test : new ScoreTest[] {ScoreTest.ofLocation(bins), ScoreTest.ofSpread(bins)}) {
            double atMost = 0;
            for (var entry :
                    nullOf(simulations, bins, ranks -> test.pValue(ranks, 0)).entrySet()) {
                atMost += entry.getValue();
                if (entry.getKey() > 1e-9 && entry.getKey() < 0.01)
                    assertThat(atMost).isLessThan(1.35 * entry.getKey());
            }
        }
    }

    /** Importance sampling from tilted ranks gives the far tail to about 2%; a normal tail is 2 times too small. */
    @Test
    void theSpreadTestIsAccurateFarInTheTail() {
        int simulations = 200;
        double[] squares =
                Arrays.stream(ScoreTest.normalScores(100)).map(z -> z * z).toArray();
        int[] observed = new int[100];
        Arrays.fill(observed, 2);
        for (int i = 0; i < 16; i++) {
            observed[42 + i]--;
            observed[0]++;
        }
        double sum = 0;
        for (int rank = 0; rank < 100; rank++) sum += observed[rank] * squares[rank];
        double tilt = 0.2;
        double[] cumulative =
                Arrays.stream(squares).map(s -> Math.exp(tilt * s) / 100).toArray();
        Arrays.parallelPrefix(cumulative, Double::sum);
        var rng = new SplittableRandom(1);
        int runs = 15_000;
        double tail = 0;
        for (int run = 0; run < runs; run++) {
            double drawn = 0;
            for (int i = 0; i < simulations; i++) {
                drawn += squares[-1 - Arrays.binarySearch(cumulative, rng.nextDouble(cumulative[99]))];
            }
            if (drawn >= sum) tail += Math.exp(simulations * Math.log(cumulative[99]) - tilt * drawn) / runs;
        }
        assertThat(tail).isLessThan(3e-6);
        assertThat(ScoreTest.ofSpread(100).pValue(observed, 0)).isCloseTo(2 * tail, withinPercentage(10));
    }

    /** 4000 runs give a standard error of 0.35%, so a right band fails once in 15,000 seeds. */
    @Test
    void aSimultaneousBandHasItsCoverageAndAPointwiseOneDoesNot() {
        EcdfBand band = EcdfBand.simultaneous(300, 100, 0.05);
        EcdfBand pointwise = new EcdfBand(300, 100, Math.log(0.025));
        var rng = new SplittableRandom(1);
        double inside = 0;
        double insidePointwise = 0;
        for (int run = 0; run < 4000; run++) {
            int[] counts = Histograms.uniform(300, 100, rng);
            if (band.contains(counts)) inside++;
            if (pointwise.contains(counts)) insidePointwise++;
        }
        assertThat(inside / 4000).isCloseTo(0.95, within(0.014));
        assertThat(insidePointwise / 4000).isLessThan(0.7);
    }

    /** With two bins the crossing chance is a binomial tail, which checks the rounding of a long run. */
    @Test
    void gammaKeepsItsDigitsAtAHundredThousandSimulations() {
        double logGamma = GammaTest.logGamma(new int[] {49_260, 50_740});
        assertThat(Math.exp(logGamma)).isBetween(2e-6, 4e-6);
        assertThat(GammaTest.pValue(logGamma, 100_000, 2)).isCloseTo(Math.exp(logGamma), withinPercentage(0.1));
    }

    @Test
    void grossErrorsAndEmptyRunsGiveNumbers() {
        int[] piled = new int[100];
        piled[99] = 100_000;
        Uniformity[] results = Uniformity.of(new int[][] {piled, new int[100]});
        assertThat(results[0].logGamma()).isCloseTo(100_000 * Math.log(0.01) + Math.log(2), within(1e-6));
        assertThat(results[0].adjustedP()).isZero();
        assertThat(results[1].adjustedP()).isOne();
    }

    @Test
    void holmStepsDown() {
        assertThat(Holm.adjust(new double[] {0.04, 0.01, 0.03, 0.5}))
                .containsExactly(new double[] {0.09, 0.04, 0.09, 0.5}, within(1e-15));
    }

    @Test
    void valuesEqualUpToRoundingTakeEveryTiedRank() {
        var rng = new SplittableRandom(1);
        double[] draws = {-1, 0.1 + 0.2, 0.3, 7, Double.NaN};
        int[] counts = new int[6];
        for (int i = 0; i < 300; i++) counts[Ranks.of(0.3, draws, rng)]++;
        assertThat(Arrays.stream(counts).map(Integer::signum)).containsExactly(0, 1, 1, 1, 0, 0);
    }

    private static TreeMap<Double, Double> nullOf(int simulations, int bins, ToDoubleFunction<int[]> statistic) {
        TreeMap<Double, Double> chances = new TreeMap<>();
        Histograms.enumerate(
                simulations, bins, (counts, p) -> chances.merge(statistic.applyAsDouble(counts), p, Double::sum));
        return chances;
    }
}
