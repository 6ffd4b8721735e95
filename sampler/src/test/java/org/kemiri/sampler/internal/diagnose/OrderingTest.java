package org.kemiri.sampler.internal.diagnose;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OrderingTest {
    @ParameterizedTest
    @ValueSource(doubles = {0, 1e7, -1e13})
    void agreesWithTheJdkAlsoWhenValuesDifferOnlyInTheirLowBits(double centre) {
        double[] draws = new Random(1).doubles(3000, -3, 3).map(x -> centre + x).toArray();
        double[] edges = {Double.NaN, Double.NEGATIVE_INFINITY, 0.0, -0.0, draws[100], Double.POSITIVE_INFINITY};
        System.arraycopy(edges, 0, draws, 0, edges.length);
        Ordering ordering = new Ordering(draws);
        assertThat(Arrays.equals(ordering.values, Arrays.stream(draws).sorted().toArray()))
                .isTrue();
        assertThat(ordering.indices).doesNotHaveDuplicates();
    }
}
