package org.kemiri.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HotPathTest {
    private double[] escaped = new double[1];
    private int calls;

    @Test
    void evenARareAllocationIsSeen() {
        assertThat(new HotPath(() -> escaped[0]++).bytesPerCall()).isZero();
        assertThat(new HotPath(() -> (++calls % 500 == 0 ? escaped = new double[1] : escaped)[0])
                        .bytesPerCall(10_000_000))
                .isPositive();
    }
}
