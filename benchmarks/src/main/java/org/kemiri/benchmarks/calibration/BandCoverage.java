package org.kemiri.benchmarks.calibration;

import java.io.PrintStream;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.kemiri.sbc.internal.stats.EcdfBand;

/** How often the ECDF of uniform ranks stays wholly inside its simultaneous band. */
final class BandCoverage {
    private static final int RUNS = 50_000;
    private static final int BINS = 100;

    private BandCoverage() {}

    static boolean measure(PrintStream out) {
        RandomGenerator rng = new SplittableRandom(1);
        boolean met = true;
        for (int simulations : new int[] {100, 1000, 10_000}) {
            for (double alpha : new double[] {0.05, 0.01}) {
                EcdfBand band = EcdfBand.simultaneous(simulations, BINS, alpha);
                int inside = 0;
                for (int run = 0; run < RUNS; run++) {
                    if (band.contains(uniform(simulations, BINS, rng))) inside++;
                }
                double coverage = (double) inside / RUNS;
                double error = Math.sqrt(alpha * (1 - alpha) / RUNS);
                met &= Math.abs(coverage - (1 - alpha)) < 4 * error;
                out.printf(
                        Locale.ROOT,
                        "%.0f%% band, %d simulations: %.2f%% (standard error %.2f) of %d runs inside%n",
                        100 * (1 - alpha),
                        simulations,
                        100 * coverage,
                        100 * error,
                        RUNS);
            }
        }
        return met;
    }

    static int[] uniform(int simulations, int bins, RandomGenerator rng) {
        int[] counts = new int[bins];
        for (int i = 0; i < simulations; i++) counts[rng.nextInt(bins)]++;
        return counts;
    }
}
