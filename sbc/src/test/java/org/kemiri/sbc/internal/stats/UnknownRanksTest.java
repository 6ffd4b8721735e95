package org.kemiri.sbc.internal.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class UnknownRanksTest {
    /** This holds for every histogram, so it needs no false-alarm rate. */
    @Test
    void losingRanksNeverLowersThePValue() {
        var rng = new SplittableRandom(1);
        int fooled = 0;
        for (int trial = 0; trial < 60; trial++) {
            int[] counts = new int[20];
            for (int i = 0; i < 400; i++) counts[rng.nextInt(counts.length)]++;
            double whole = Uniformity.of(new int[][] {counts})[0].adjustedP();
            int bin = new int[] {0, 10, 19}[trial % 3];
            int lost = counts[bin];
            counts[bin] = 0;
            assertThat(Uniformity.of(new int[][] {counts}, lost)[0].adjustedP()).isGreaterThanOrEqualTo(whole - 1e-9);
            if (Uniformity.of(new int[][] {counts})[0].adjustedP() < 0.01) fooled++;
        }
        assertThat(fooled).as("tests that take no account of the loss").isGreaterThan(30);
    }
}
