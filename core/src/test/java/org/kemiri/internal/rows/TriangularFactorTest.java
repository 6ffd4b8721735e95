package org.kemiri.internal.rows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TriangularFactorTest {
    private static final int ROWS = 5000;
    private static final double[] X = new Random(1).doubles(ROWS).toArray();
    private static final double[] Z = new Random(2).doubles(ROWS).toArray();

    private static double[][] afterOnes(IntToDoubleFunction... columns) {
        double[][] all = new double[columns.length + 1][];
        for (int j = 0; j < all.length; j++) {
            all[j] = IntStream.range(0, ROWS)
                    .mapToDouble(j == 0 ? i -> 1 : columns[j - 1])
                    .toArray();
        }
        return all;
    }

    private static double dot(double[] x, double[] y) {
        return IntStream.range(0, x.length).mapToDouble(i -> x[i] * y[i]).sum();
    }

    private static void assertKeepsCrossProducts(IntToDoubleFunction... columns) {
        double[][] rows = afterOnes(columns);
        double[][] r = TriangularFactor.of(afterOnes(columns)).orElseThrow();
        double[] norms =
                Arrays.stream(rows).mapToDouble(x -> Math.sqrt(dot(x, x))).toArray();
        for (int i = 0; i < r.length; i++) {
            for (int j = 0; j <= i; j++) {
                assertThat(dot(r[i], r[j])).isCloseTo(dot(rows[i], rows[j]), within(1e-13 * norms[i] * norms[j]));
            }
        }
    }

    @Test
    void factorisesOrdinaryUncentredColumns() {
        assertKeepsCrossProducts(i -> 2000 + i % 20, i -> X[i], i -> 50 + 3 * X[i] + Z[i]);
    }

    @Test
    void factorisesColumnsThatOthersMakeUp() {
        assertKeepsCrossProducts(i -> i % 3 == 0 ? 1 : 0, i -> i % 3 == 1 ? 1 : 0, i -> i % 3 == 2 ? 1 : 0, i -> Z[i]);
        assertKeepsCrossProducts(i -> 0, i -> 1990.1, i -> X[i], i -> X[i], i -> Z[i]);
    }

    @Test
    void refusesResidualsFarSmallerThanTheirTerms() {
        assertThat(TriangularFactor.of(afterOnes(i -> 1e9 + Z[i]))).isEmpty();
        assertThat(TriangularFactor.of(afterOnes(i -> 1e9 * X[i], i -> 1e9 * X[i] + Z[i])))
                .isEmpty();
        // No column is close to another, but the last is a small difference of small differences.
        assertThat(TriangularFactor.of(
                        afterOnes(i -> X[i], i -> X[i] + 1e-4 * Z[i], i -> Z[i] + 1e-4 * X[ROWS - 1 - i])))
                .isEmpty();
    }

    @Test
    void refusesColumnsWhoseSquaresUnderflow() {
        assertThat(TriangularFactor.of(afterOnes(i -> 1e-200 * X[i]))).isEmpty();
    }
}
