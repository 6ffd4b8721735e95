package org.kemiri.stan.internal.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.kemiri.LogDensity;

class ReferenceValuesTest {
    private static final double STEP = 2e-4;

    @TestFactory
    Stream<DynamicTest> valuesAgreeWithStanAndGradientsWithDifferences() {
        return Expressions.pairs("values.txt", " -> ").entrySet().stream()
                .map(line ->
                        dynamicTest(line.getKey(), () -> check(line.getKey(), Double.parseDouble(line.getValue()))));
    }

    private static void check(String expression, double expected) {
        LogDensity density = Expressions.posterior(expression).newDensity();
        double difference =
                (8 * (at(density, STEP) - at(density, -STEP)) - (at(density, 2 * STEP) - at(density, -2 * STEP)))
                        / (12 * STEP);
        double[] gradient = new double[1];
        double value = density.evaluate(new double[] {Expressions.POINT}, gradient);

        assertThat(value).as(expression).isCloseTo(expected, within(1e-10 * (1 + Math.abs(expected))));
        assertThat(gradient[0])
                .as("the derivative of %s", expression)
                .isCloseTo(difference, within(1e-7 * (1 + Math.abs(difference))));
    }

    private static double at(LogDensity density, double offset) {
        return density.evaluate(new double[] {Expressions.POINT + offset}, new double[1]);
    }
}
