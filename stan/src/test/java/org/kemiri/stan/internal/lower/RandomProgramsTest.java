package org.kemiri.stan.internal.lower;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.kemiri.LogDensity;
import org.kemiri.Posterior;

/** Holds the interpreter and the compiled code against each program's own meaning, and its finite differences. */
class RandomProgramsTest {
    @Test
    void agreeWithTheirMeaning() {
        checkAll(0, 60);
    }

    @Test
    @Tag("slow")
    void manyMoreAgree() {
        checkAll(60, 1000);
    }

    private static void checkAll(int from, int to) {
        int usable = 0;
        for (int seed = from; seed < to; seed++) {
            RandomProgram program = new RandomProgram(seed);
            try {
                usable += check(program) ? 1 : 0;
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError("seed " + seed + ":\n" + program.text(), e);
            }
        }
        assertThat(usable).isGreaterThan((to - from) * 3 / 4);
    }

    /** Returns false for a program that, by its own meaning, is too slow, overflows or is too rough to difference. */
    static boolean check(RandomProgram program) {
        SplittableRandom random = new SplittableRandom(1);
        int dimension = program.dimension();
        List<LogDensity> densities = new ArrayList<>();
        // The second point shows state that the first has left behind.
        for (int point = 0; point < 2; point++) {
            double[] position = Term.fill(dimension, i -> random.nextDouble(-1, 1));
            double[] direction = Term.fill(dimension, i -> random.nextDouble(-1, 1));
            double value;
            double slope;
            try {
                value = program.logDensity(position);
                slope = slope(program, position, direction, 1e-6);
                double coarse = slope(program, position, direction, 3e-6);
                if (!(Math.abs(value) < 1e7 && Math.abs(slope - coarse) < 1e-6 * (1 + Math.abs(slope)))) {
                    return false;
                }
            } catch (Term.TooMuchWork e) {
                return false;
            }
            if (densities.isEmpty()) {
                Posterior posterior = Runs.bind(program.text(), program.data());
                densities.addAll(List.of(posterior.interpreted().newDensity(), posterior.newDensity()));
            }
            double[] plain = new double[dimension];
            double[] compiled = new double[dimension];
            assertClose("interpreted density", densities.get(0).evaluate(position, plain), value, 1e-9);
            double along = Arrays.stream(Term.fill(dimension, i -> plain[i] * direction[i]))
                    .sum();
            assertClose("interpreted slope", along, slope, 1e-4);
            assertClose("compiled density", densities.get(1).evaluate(position, compiled), value, 1e-9);
            for (int i = 0; i < dimension; i++) {
                assertClose("compiled gradient " + i, compiled[i], plain[i], 1e-8);
            }
        }
        return true;
    }

    private static double slope(RandomProgram program, double[] position, double[] direction, double step) {
        double ahead = program.logDensity(Term.fill(position.length, i -> position[i] + step * direction[i]));
        double behind = program.logDensity(Term.fill(position.length, i -> position[i] - step * direction[i]));
        return (ahead - behind) / (2 * step);
    }

    private static void assertClose(String what, double actual, double expected, double tolerance) {
        assertThat(actual).as(what).isCloseTo(expected, within(tolerance * (1 + Math.abs(expected))));
    }
}
