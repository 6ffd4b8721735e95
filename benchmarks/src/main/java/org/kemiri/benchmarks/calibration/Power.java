package org.kemiri.benchmarks.calibration;

import java.io.PrintStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import org.kemiri.sbc.internal.report.Tally;
import org.kemiri.sbc.internal.stats.GammaTest;
import org.kemiri.sbc.internal.stats.Holm;
import org.kemiri.sbc.internal.stats.Normal;
import org.kemiri.sbc.internal.stats.Uniformity;

/** The simulations needed to flag, four times in five, the one of four quantities whose posterior is 10% too narrow. */
final class Power {
    private static final int RUNS = 2000;
    private static final int DRAWS = 99;
    private static final int QUANTITIES = 4;
    private static final int STEP = 25;
    private static final int MOST_SIMULATIONS = 3200;
    private static final double WIDTH = 0.9;
    private static final double BAR = 0.55;

    private final byte[][] ranks = new byte[RUNS][MOST_SIMULATIONS];

    private Power() {
        RandomGenerator rng = new SplittableRandom(1);
        for (byte[] run : ranks) {
            for (int i = 0; i < run.length; i++) {
                double chanceBelow = Normal.cdf(rng.nextGaussian() / WIDTH);
                for (int draw = 0; draw < DRAWS; draw++) run[i] += (byte) (rng.nextDouble() < chanceBelow ? 1 : 0);
            }
        }
    }

    static boolean measure(PrintStream out) {
        Power power = new Power();
        int together = power.needed(histograms -> Uniformity.of(histograms)[0].adjustedP() <= Tally.FALSE_ALARMS);
        int alone = power.needed(histograms -> {
            double[] pValues = new double[QUANTITIES];
            int simulations = Arrays.stream(histograms[0]).sum();
            Arrays.setAll(pValues, q -> GammaTest.pValue(GammaTest.logGamma(histograms[q]), simulations, DRAWS + 1));
            return Holm.adjust(pValues)[0] <= Tally.FALSE_ALARMS;
        });
        double ratio = (double) together / alone;
        out.printf(
                Locale.ROOT,
                "10%% too narrow, 80%% power: %d simulations, and %d for gamma alone; ratio %.2f (bar %.2f)%n",
                together,
                alone,
                ratio,
                BAR);
        return ratio <= BAR;
    }

    private int needed(Predicate<int[][]> flags) {
        int low = 1;
        int high = MOST_SIMULATIONS / STEP;
        while (low < high) {
            int middle = (low + high) / 2;
            if (power(middle * STEP, flags) >= 0.8) high = middle;
            else low = middle + 1;
        }
        return low * STEP;
    }

    private double power(int simulations, Predicate<int[][]> flags) {
        RandomGenerator rng = new SplittableRandom(2);
        int flagged = 0;
        for (byte[] run : ranks) {
            int[][] histograms = new int[QUANTITIES][DRAWS + 1];
            for (int i = 0; i < simulations; i++) histograms[0][run[i]]++;
            for (int q = 1; q < QUANTITIES; q++) histograms[q] = BandCoverage.uniform(simulations, DRAWS + 1, rng);
            if (flags.test(histograms)) flagged++;
        }
        return (double) flagged / RUNS;
    }
}
