package org.kemiri.sbc.internal.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TailChancesTest {
    private static double[] quantiles(DoubleUnaryOperator quantile) {
        return IntStream.range(0, 4000)
                .mapToDouble(i -> quantile.applyAsDouble((i + 0.5) / 4000))
                .toArray();
    }

    @Test
    void aHeavyTailIsExtendedTrulyAndALightOneCautiously() {
        double[] cauchy = quantiles(p -> Math.tan(Math.PI * (p - 0.5)));
        assertThat(TailChances.chanceBeyond(-1e5, cauchy)).isCloseTo(2 / (Math.PI * 1e5), withinPercentage(15));
        double[] normal = quantiles(Normal::quantile);
        assertThat(TailChances.chanceBeyond(1, normal)).isCloseTo(2 * Normal.cdf(-1), within(1e-3));
        assertThat(TailChances.chanceBeyond(6, normal)).isBetween(2 * Normal.cdf(-6), 1e-3);
    }

    @Test
    void theDistanceBetweenSamplesAllowsForTies() {
        assertThat(TailChances.distance(new double[] {0, 0, 1, 1}, new double[] {0, 1}))
                .isZero();
        assertThat(TailChances.distance(new double[] {0, 1, 2, 3}, new double[] {2, 3}))
                .isEqualTo(0.5);
    }
}
