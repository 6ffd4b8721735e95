package org.kemiri.util.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FiguresForPeopleTest {
    @ParameterizedTest
    @CsvSource({
        "0,           3,  0,          0,          0.00",
        "0.125,       2,  0.13,       0.13,       0.13",
        "-0.99996,    3,  -1,         -1.00,      -1.00",
        "0.00002001,  3,  2e-5,       2.00e-5,    0.00",
        "1234567,     3,  1230000,    1230000,    1234567.00",
        "12345678,    3,  1.23e7,     1.23e7,     12345678.00",
        "1700000012,  10, 1700000012, 1700000012, 1.7e9",
        "-Infinity,   3,  -inf,       -inf,       -inf",
        "NaN,         3,  NaN,        NaN,        NaN"
    })
    void numbersAreRoundedAndLaidOut(double x, int digits, String significant, String estimate, String fixed) {
        assertThat(Decimals.significant(x, digits)).isEqualTo(significant);
        assertThat(Decimals.estimate(x, digits)).isEqualTo(estimate);
        assertThat(Decimals.fixed(x, 2)).isEqualTo(fixed);
    }

    @Test
    void quantilesInterpolateBetweenTheSortedValues() {
        assertThat(Quantiles.of(new double[] {8, 1, 4, 2}, 0, 0.25, 0.5, 1)).containsExactly(1, 1.75, 3, 8);
        assertThat(Quantiles.median(new double[] {1, Double.POSITIVE_INFINITY, 2}))
                .isEqualTo(2);
        assertThat(Quantiles.median(new double[] {1, Double.NaN, 2})).isNaN();
        assertThat(Quantiles.median(new double[0])).isNaN();
    }
}
