package org.kemiri.sbc.internal.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.sampler.Convergence;

class MixingTest {
    /** The widest lags cross words of the bit set. Thresholds come from a subsample, hence the tolerance. */
    @ParameterizedTest
    @ValueSource(doubles = {-0.8, 0, 0.7, 0.98})
    void bitsAgreeWithThePlainEstimator(double correlation) {
        var rng = new SplittableRandom(1);
        double[] chain = new double[50_000];
        for (int i = 1; i < chain.length; i++) chain[i] = correlation * chain[i - 1] + rng.nextGaussian();
        double[] sorted = chain.clone();
        Arrays.sort(sorted);
        double plain = chain.length;
        for (int index : new int[] {2500, 25_000, 47_500})
            plain = Math.min(plain, Convergence.essBelow(sorted[index], chain));
        assertThat(Mixing.ess(chain)).isCloseTo(plain, withinPercentage(15));
    }

    @Test
    void aChainThatMovesOnceHasAlmostNoEffectiveDraws() {
        double[] chain = new double[400];
        assertThat(Mixing.ess(chain)).isInfinite();
        Arrays.fill(chain, 150, 400, 1);
        assertThat(Mixing.ess(chain)).isLessThan(5);
    }
}
