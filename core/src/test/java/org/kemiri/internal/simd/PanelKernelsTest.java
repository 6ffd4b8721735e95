package org.kemiri.internal.simd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PanelKernelsTest {
    private static final int STEP = 40;

    private final Random random = new Random(1);

    @ParameterizedTest
    @ValueSource(ints = {8, 9, 15, 16, 17, 35})
    void twinsAgreeBitForBitAndTouchOnlyTheirPanel(int rows) throws ReflectiveOperationException {
        PanelKernels twin = twin();
        for (int inner = 0; inner <= 9; inner++) {
            double[] a = numbers();
            double[] b = numbers();
            double[] start = numbers();
            double[] expected = start.clone();
            for (int j = 0; j < 5; j++) {
                for (int i = 0; i < rows; i++) {
                    for (int k = 0; k < inner; k++) {
                        expected[3 + i + j * STEP] -= a[1 + i + k * STEP] * b[2 + k * STEP + j];
                    }
                }
            }

            double[] plain = subtract(new PanelKernels(), rows, inner, a, b, start.clone());
            assertThat(plain).containsExactly(expected, within(1e-13));
            assertThat(Arrays.equals(subtract(twin, rows, inner, a, b, start.clone()), plain))
                    .isTrue();
        }
    }

    @Test
    void twinsAgreeOnStrips() throws ReflectiveOperationException {
        double[] a = numbers();
        double[] b = numbers();
        double[] c = numbers();
        assertThat(strips(twin(), a, b, c.clone())).isEqualTo(strips(new PanelKernels(), a, b, c.clone()));
    }

    private static double[] strips(PanelKernels kernels, double[] a, double[] b, double[] c) {
        int[] numbers = {9, 4, 0, 7, 2, 9};
        kernels.combine(a, 3, numbers, 1, 5, b, 0.3, c, 100);
        kernels.project(a, 3, numbers, 1, 5, c, 100, c);
        double[] lanes = new double[32];
        kernels.fourDots(24, a, 3, STEP, c, 100, lanes);
        System.arraycopy(lanes, 0, c, 200, lanes.length);
        return c;
    }

    private static PanelKernels twin() throws ReflectiveOperationException {
        return (PanelKernels) Class.forName("org.kemiri.internal.simd.VectorPanelKernels")
                .getDeclaredConstructor()
                .newInstance();
    }

    private static double[] subtract(PanelKernels kernels, int rows, int inner, double[] a, double[] b, double[] c) {
        kernels.fourColumns(rows, inner, -1, a, 1, STEP, b, 2, STEP, 1, c, 3, STEP);
        kernels.oneColumn(rows, inner, -1, a, 1, STEP, b, 6, STEP, c, 3 + 4 * STEP);
        return c;
    }

    private double[] numbers() {
        return random.doubles(10 * STEP, -1, 1).toArray();
    }
}
