package org.kemiri.internal.dist;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kemiri.internal.dist.registry.Families;
import org.kemiri.internal.ir.Formula;

class TruncationTest {
    /** Its point is an unused variate, the arguments and the two bounds. */
    private static Formula mass(Family family) {
        int size = Calls.size(family);
        return new Formula(
                size + 2, (builder, x) -> Calls.distribution(builder, family, x).logMass(x[size], x[size + 1]));
    }

    private static Formula draw(Family family) {
        int size = Calls.size(family);
        return new Formula(
                size + 2,
                (builder, x) -> Calls.distribution(builder, family, x).drawBetween(builder, x[size], x[size + 1]));
    }

    @Test
    void massKeepsItsDigitsInBothTails() {
        Formula mass = mass(Families.univariate("normal"));
        assertThat(mass.value(0, 0.5, 1, -40.05, -40)).isCloseTo(-824.8870287808214, within(1e-9));
        assertThat(mass.value(0, -0.5, 1, 40, 40.05)).isCloseTo(-824.8870287808214, within(1e-9));
        assertThat(mass.gradient(0, -0.5, 1, 40, 40.05)[1]).isCloseTo(40.51708437280735, within(1e-8));
        assertThat(mass.value(0, 0, 1, -10, 10)).isCloseTo(-2 * 7.619853024160525e-24, within(1e-35));
    }

    @Test
    void infiniteBoundsLeaveTheGradientFinite() {
        Formula mass = mass(Families.univariate("normal"));
        double slope = Math.sqrt(2 / Math.PI);
        assertThat(mass.gradient(0, 0, 1, 0, Double.POSITIVE_INFINITY))
                .containsExactly(new double[] {0, slope, 0, -slope, 0}, within(1e-15));
        assertThat(mass.gradient(0, 0, 1, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY))
                .containsExactly(new double[5], within(0.0));
    }

    @Test
    void aDiscreteLowerBoundIsIncluded() {
        assertThat(mass(Families.univariate("poisson")).value(0, 2, 1, 2)).isCloseTo(Math.log(4) - 2, within(1e-14));
    }

    @ParameterizedTest
    @CsvSource({
        "normal, 0 0 1 0 Infinity",
        "normal, 0 0 1 1.7 Infinity",
        "normal, 0 1 2 90 Infinity",
        "normal, 0 1 2 -Infinity -90",
        "normal, 0 0 1 -1e-4 2e-4",
        "cauchy, 0 0 1 1e6 Infinity",
        "gamma, 0 3 1 -5 1e-9",
        "beta, 0 2 30 0.9 2",
        "poisson, 0 0.001 1 Infinity",
        "poisson, 0 40 200 203",
        "binomial, 0 100 0.5 -Infinity 20",
    })
    void drawsFollowTheTruncatedDistribution(String name, String text) {
        Family family = Families.univariate(name);
        double[] point = Calls.numbers(text);
        int last = point.length - 1;
        double[] draws = draw(family).draws(Fit.DRAWS, 1, point);
        assertThat(Arrays.stream(draws).allMatch(y -> y >= point[last - 1] && y <= point[last]))
                .isTrue();
        Formula mass = mass(family);
        double distance = Fit.distance(draws, y -> {
            double[] shorter = point.clone();
            shorter[last] = y;
            return Math.exp(mass.value(shorter) - mass.value(point));
        });
        assertThat(distance).isLessThan(Fit.LIMIT);
    }

    @Test
    void boundsWithNoProbabilityGiveNoDraw() {
        assertThat(draw(Families.univariate("gamma")).draws(1, 1, 0, 2, 1, -3, -1)[0])
                .isNaN();
    }
}
