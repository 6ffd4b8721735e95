package org.kemiri.internal.ir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SpecialTest {
    private static final double MINUS_INFINITY = Double.NEGATIVE_INFINITY;

    @ParameterizedTest
    @EnumSource(value = Special.class, to = "LOG_VON_MISES_ARC")
    void derivativesAgreeWithFiniteDifferences(Special special) {
        double[] point = switch (special) {
            case ACOSH -> new double[] {1.7};
            case LOG1M_EXP, INV_LOG_PHI, LAMBERT_WM1 -> new double[] {-0.2};
            case FMOD, LCHOOSE -> new double[] {7.3, 2.1};
            case INV_LOG_INC_BETA -> new double[] {2.2, 1.4, -0.9};
            case BESSEL_J, BESSEL_Y, BESSEL_I, BESSEL_K -> new double[] {2, 1.4};
            case LOG_BETA_NEG_BINOMIAL_LOWER, LOG_BETA_NEG_BINOMIAL_UPPER -> new double[] {30, 2.2, 4.4, 0.7, 0};
            default ->
                Arrays.copyOf(
                        new double[] {0.37, 1.4, 2.3},
                        special.method().reflect().getParameterCount());
        };
        Formula formula = new Formula(point.length, (builder, x) -> special.of(x));
        assertThat(formula.value(point)).isFinite();
        for (int i = 0; i < point.length && special != Special.ORDERED_MIDPOINT; i++) {
            if (point[i] != Math.rint(point[i])) { // whole numbers are orders and counts
                double expected = formula.difference(i, 1e-4, point);
                assertThat(formula.gradient(point)[i]).isCloseTo(expected, within(1e-7 * Math.abs(expected) + 1e-10));
            }
        }
    }

    @Test
    void logisticFormsAreSmoothAtZeroAndExactFarOut() {
        assertFormula(x -> Stable.log1pExp(x[0]), of(0), Math.log(2), 0.5);
        assertFormula(x -> Stable.log1pExp(x[0]), of(-50), Math.exp(-50), Math.exp(-50));
        assertFormula(x -> Stable.log1pExp(x[0]), of(900), 900, 1);
        assertFormula(x -> Stable.logInvLogit(x[0]), of(0), -Math.log(2), 0.5);
        assertFormula(x -> Stable.logInvLogit(x[0]), of(50), -Math.exp(-50), Math.exp(-50));
        assertFormula(x -> Stable.invLogit(x[0]), of(0), 0.5, 0.25);
        assertFormula(x -> Stable.invLogit(x[0]), of(50), 1, Math.exp(-50));
        assertFormula(x -> Stable.invLogit(x[0]), of(-900), 0, 0);
        assertFormula(x -> Stable.logit(x[0]), of(0.5 + 0x1p-50), 0x1p-48, 4);
        assertFormula(x -> Special.TANH.of(x[0]), of(30), 1, 4 * Math.exp(-60));
    }

    @Test
    void logBesselKeepsItsDigitsNearZero() {
        assertFormula(x -> Special.LOG_BESSEL_I.of(Node.of(0), x[0]), of(1e-12), 2.5e-25, 5e-13);
    }

    @Test
    void sumsOfExponentialsHaveTheirLimits() {
        assertFormula(x -> Stable.logSumExp(x[0], x[1]), of(3, 3), 3 + Math.log(2), 0.5, 0.5);
        assertFormula(x -> Stable.logSumExp(x[0], x[1]), of(MINUS_INFINITY, 2), 2, 0, 1);
        assertFormula(x -> Stable.logSumExp(x[0].log().times(2), x[1]), of(0, 2), 2, 0, 1);
        assertFormula(x -> Stable.logSumExp(x[0], x[1]), of(-1e10, -1e-5), -1e-5, 0, 1);
        assertFormula(x -> Stable.logDiffExp(x[0], x[1]), of(2, MINUS_INFINITY), 2, 1, 0);
        assertFormula(x -> Stable.logMix(x[0], x[1], x[2]), of(0, 1, 2), 2, Math.exp(-1) - 1, 0, 1);
        assertFormula(x -> Stable.logMix(x[0], x[1], x[2]), of(1, 1, 2), 1, 1 - Math.E, 1, 0);
        assertFormula(
                x -> Stable.logMix(x[0], x[1], x[2]), of(0.25, MINUS_INFINITY, 2), 2 + Math.log(0.75), -1 / 0.75, 0, 1);
        assertFormula(x -> Stable.logMix(x[0], x[1], x[2]), of(0.5, -1000, -1000), -1000, 0, 0.5, 0.5);
    }

    @Test
    void incompleteBetaAndItsInverseMatchAClosedForm() {
        assertFormula(x -> Stable.incBeta(x[0], Node.of(1), x[1]), of(2, 0.5), 0.25, 0.25 * Math.log(0.5), 1);
        assertFormula(x -> Stable.incBeta(x[0], Node.of(1), x[1]), of(2, 1), 1, 0, 2);
        assertFormula(x -> Stable.invIncBeta(x[0], Node.of(1), x[1]), of(2, 0.25), 0.5, -0.125 * Math.log(0.25), 1);
    }

    private static double[] of(double... point) {
        return point;
    }

    private static void assertFormula(Function<Node[], Node> body, double[] point, double value, double... gradient) {
        Formula formula = new Formula(point.length, (builder, x) -> body.apply(x));
        assertThat(formula.value(point)).isCloseTo(value, within(1e-13 * Math.abs(value)));
        for (int i = 0; i < gradient.length; i++) {
            assertThat(formula.gradient(point)[i]).isCloseTo(gradient[i], within(1e-13 * Math.abs(gradient[i])));
        }
    }
}
