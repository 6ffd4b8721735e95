package org.kemiri.sampler.internal.hamiltonian;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.stat.inference.ChiSquareTest;
import org.junit.jupiter.api.Test;
import org.kemiri.sampler.internal.Vectors;

class ZigguratTest {
    private static final double BIN_WIDTH = 0.125;
    private static final int BINS_EACH_SIDE = 38;

    /** A right generator fails for one seed in a thousand. */
    @Test
    void drawsFollowTheNormalFromItsPeakToItsTails() {
        assertThat(pValue(new SplittableRandom(1))).isGreaterThan(0.001);
    }

    /** Only the edges of the layers and the tail, under 1% of the draws, use uniform reals. */
    @Test
    void aFaultAtTheEdgesWouldShow() {
        var bits = new SplittableRandom(1);
        RandomGenerator skewed = new RandomGenerator() {
            @Override
            public long nextLong() {
                return bits.nextLong();
            }

            @Override
            public double nextDouble() {
                return Math.sqrt(bits.nextDouble());
            }
        };
        assertThat(pValue(skewed)).isLessThan(0.001);
    }

    @Test
    void eachRowComesWithItsSumOfSquares() {
        double[][] rows = new double[500][3];
        double[] squares = new double[rows.length];
        Ziggurat.fill(new SplittableRandom(1), rows, squares);
        for (int row = 0; row < rows.length; row++) {
            assertThat(squares[row]).isCloseTo(Vectors.dot(rows[row], rows[row]), within(1e-12));
        }
    }

    /** Of 20 million draws, in bins whose outermost are open. */
    private static double pValue(RandomGenerator rng) {
        long[] counts = new long[2 * BINS_EACH_SIDE];
        double[][] rows = new double[10][1000];
        for (int batch = 0; batch < 2000; batch++) {
            Ziggurat.fill(rng, rows, new double[rows.length]);
            for (double[] row : rows) {
                for (double x : row) {
                    counts[Math.max(0, Math.min(counts.length - 1, (int) (x / BIN_WIDTH + BINS_EACH_SIDE)))]++;
                }
            }
        }
        double[] shares = new double[counts.length];
        Arrays.setAll(shares, bin -> shareBelow(bin + 1) - shareBelow(bin));
        return new ChiSquareTest().chiSquareTest(shares, counts);
    }

    private static double shareBelow(int bin) {
        if (bin == 0 || bin == 2 * BINS_EACH_SIDE) {
            return Math.signum(bin);
        }
        return new NormalDistribution().cumulativeProbability((bin - BINS_EACH_SIDE) * BIN_WIDTH);
    }
}
