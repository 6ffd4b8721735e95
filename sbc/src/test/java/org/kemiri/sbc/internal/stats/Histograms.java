package org.kemiri.sbc.internal.stats;

import java.util.function.ObjDoubleConsumer;
import java.util.random.RandomGenerator;

/** Rank histograms made without the code under test. */
final class Histograms {
    private Histograms() {}

    /** Ranks a standard normal truth among normal draws that are off by a bias (in their own sds) and a width. */
    static int[] ofNormal(int simulations, int draws, double bias, double width, RandomGenerator rng) {
        int[] counts = new int[draws + 1];
        for (int i = 0; i < simulations; i++) {
            double truth = rng.nextGaussian();
            int rank = 0;
            for (int d = 0; d < draws; d++) if (width * (bias + rng.nextGaussian()) < truth) rank++;
            counts[rank]++;
        }
        return counts;
    }

    static int[] uniform(int simulations, int bins, RandomGenerator rng) {
        int[] counts = new int[bins];
        for (int i = 0; i < simulations; i++) counts[rng.nextInt(bins)]++;
        return counts;
    }

    /** Visits every histogram with its chance under uniform ranks. */
    static void enumerate(int simulations, int bins, ObjDoubleConsumer<int[]> visit) {
        enumerate(new int[bins], 0, simulations, Math.pow(bins, -simulations), visit);
    }

    private static void enumerate(int[] counts, int bin, int left, double chance, ObjDoubleConsumer<int[]> visit) {
        if (bin == counts.length - 1) {
            counts[bin] = left;
            visit.accept(counts, chance);
            return;
        }
        double choices = 1;
        for (int here = 0; here <= left; here++) {
            counts[bin] = here;
            enumerate(counts, bin + 1, left - here, chance * choices, visit);
            choices *= (left - here) / (here + 1.0);
        }
    }
}
