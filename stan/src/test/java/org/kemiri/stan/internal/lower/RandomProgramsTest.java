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
import org.kemiri.Program;
import org.kemiri.stan.Stan;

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

    /** A second point shows state that the first has left behind, and new data what was fitted to the old. */
    static boolean check(RandomProgram program) {
        Program compiled = Stan.parse(program.text()).compile();
        SplittableRandom random = new SplittableRandom(1);
        boolean usable = false;
        for (int set = 0; set < 2; set++) {
            usable |= check(program, compiled, random);
            program.drawData();
        }
        return usable;
    }

    /** Returns false if the program, by its own meaning, is too slow, overflows or is too rough to difference. */
    private static boolean check(RandomProgram program, Program compiled, SplittableRandom random) {
        int dimension = program.dimension();
        List<LogDensity> densities = new ArrayList<>();
        for (int point = 0; point < 2; point++) {
            double[] position = Term.fill(dimension, i -> random.nextDouble(-1, 1));
            double[] direction = Term.fill(dimension, i -> random.nextDouble(-1, 1));
            double value;
            double slope;
            try {
                value = program.logDensity(position);
                slope = slope(program, position, direction, 1e-6);
                double coarse = slope(program, position, direction, 3e-6);
                boolean smooth = Math.abs(value) < 1e7 && Math.abs(slope - coarse) < 1e-6 * (1 + Math.abs(slope));
                if (!smooth && value != Double.NEGATIVE_INFINITY) {
                    return false;
                }
            } catch (Term.TooMuchWork e) {
                return false;
            }
            if (densities.isEmpty()) {
                Posterior posterior = compiled.bind(program.data());
                densities.addAll(List.of(posterior.interpreted().newDensity(), posterior.newDensity()));
                double alone = posterior.newLogDensityValue().applyAsDouble(position);
                assertClose("density without gradient", alone, value, 1e-9);
            }
            compare(densities, position, value, direction, slope);
        }
        return true;
    }

    private static void compare(
            List<LogDensity> densities, double[] position, double value, double[] direction, double slope) {
        double[] plain = new double[position.length];
        double[] fast = new double[position.length];
        assertClose("interpreted density", densities.get(0).evaluate(position, plain), value, 1e-9);
        assertClose("compiled density", densities.get(1).evaluate(position, fast), value, 1e-9);
        if (Double.isFinite(value)) {
            double along = Arrays.stream(Term.fill(plain.length, i -> plain[i] * direction[i]))
                    .sum();
            assertClose("interpreted slope", along, slope, 1e-4);
            for (int i = 0; i < plain.length; i++) {
                assertClose("compiled gradient " + i, fast[i], plain[i], 1e-8);
            }
        }
    }

    private static double slope(RandomProgram program, double[] position, double[] direction, double step) {
        double ahead = program.logDensity(Term.fill(position.length, i -> position[i] + step * direction[i]));
        double behind = program.logDensity(Term.fill(position.length, i -> position[i] - step * direction[i]));
        return (ahead - behind) / (2 * step);
    }

    private static void assertClose(String what, double actual, double expected, double tolerance) {
        assertThat(actual)
                .as(what)
                .isCloseTo(expected, within(Double.isFinite(expected) ? tolerance * (1 + Math.abs(expected)) : 0));
    }
}
