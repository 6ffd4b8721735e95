package org.kemiri.sampler.internal.diagnose;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class QuickselectTest {
    @Test
    void agreesWithSorting() {
        SplittableRandom rng = new SplittableRandom(1);
        double[] tied = {Double.NEGATIVE_INFINITY, 1, Math.nextUp(1.0), Double.MAX_VALUE, Double.POSITIVE_INFINITY};
        for (int trial = 0; trial < 3000; trial++) {
            double shareTied = trial % 3 / 2.0;
            double[] values = new double[rng.nextInt(1, 80)];
            Arrays.setAll(
                    values, i -> rng.nextDouble() < shareTied ? tied[rng.nextInt(tied.length)] : rng.nextGaussian());
            int from = rng.nextInt(values.length);
            int to = rng.nextInt(from, values.length) + 1;
            int place = rng.nextInt(from, to);
            double[] sorted = values.clone();
            Arrays.sort(sorted, from, to);

            assertThat(Quickselect.select(values, from, to, place)).isEqualTo(sorted[place]);
            Arrays.sort(values, from, place);
            Arrays.sort(values, place + 1, to);
            assertThat(values).isEqualTo(sorted);
        }
    }

    @Test
    void endsAmongNaNs() {
        double[] values = {Double.NaN, Double.NaN, Double.NaN};
        assertThat(Quickselect.select(values, 0, 3, 1)).isNaN();
    }
}
