package org.kemiri.internal.compile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kemiri.internal.compile.Densities.assertClose;
import static org.kemiri.internal.compile.Densities.evaluate;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.kemiri.LogDensity;
import org.kemiri.NdArray;
import org.kemiri.Posterior;
import org.kemiri.Target;
import org.kemiri.Values;
import org.kemiri.internal.compile.Compilation.Task;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Source;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.program.CompiledProgram;
import org.kemiri.internal.tensor.Inputs;
import org.kemiri.internal.tensor.Outputs;

/** The lengths give unrolled, scalar and blocked loops. */
class RandomProcedureTest {
    @Test
    void compiledCodeTheInterpreterAndFiniteDifferencesAgree() {
        for (int seed = 0; seed < 150; seed++) {
            check(seed, seed % 2 == 0 ? 3 : 11);
            check(seed, seed % 25 == 0 ? 70 : 37);
        }
    }

    @Test
    @Tag("slow")
    void theyAgreeOnManyMorePrograms() {
        for (int seed = 150; seed < 2000; seed++) {
            check(seed, new int[] {2, 5, 13, 40, 90}[seed % 5]);
        }
    }

    @Test
    void theyAgreeOnRaggedNests() {
        checkNests(0, 25);
    }

    @Test
    @Tag("slow")
    void theyAgreeOnManyMoreNests() {
        checkNests(25, 400);
    }

    private static void checkNests(int from, int to) {
        for (int seed = from; seed < to; seed++) {
            check(source(seed, true), seed, 37);
        }
    }

    @ParameterizedTest
    @EnumSource
    void noPassIsNeededForTheRightAnswer(Pass omitted) {
        for (int seed = 10 * omitted.ordinal(), end = seed + 10; seed < end; seed++) {
            Random random = new Random(seed);
            int length = seed % 2 == 0 ? 4 : 41;
            Binding binding = new Binding(
                    new Compilation(source(seed), Set.of(omitted)), null, "test", data(length, random), 0, line -> {});
            double[] position = random.doubles(length, -1, 1).toArray();
            Target compiled = Target.of(length, () -> new Evaluator(binding, Task.DENSITY, false, line -> {}));
            Target interpreted = Target.of(length, () -> new Evaluator(binding, Task.DENSITY, true, line -> {}));
            assertClose(evaluate(compiled, position), evaluate(interpreted, position), 1e-9, "seed " + seed);
        }
    }

    @Test
    void fusedLoopsOfEveryWidthGiveTheBitsOfThePlainOnes() {
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(seed);
            int length = 33 + seed % 9;
            Binding binding = new Binding(
                    new Compilation(source(seed), Set.of()), null, "test", data(length, random), 0, line -> {});
            Densities.assertFormsAgree(
                    binding, "seed " + seed, random.doubles(length, -1, 1).toArray());
        }
    }

    private static void check(int seed, int length) {
        check(source(seed), seed, length);
    }

    private static void check(Source source, int seed, int length) {
        Random random = new Random(seed);
        Posterior posterior = CompiledProgram.of(source).bind(data(length, random));
        double[] position = random.doubles(length, -1, 1).toArray();
        String description = "seed " + seed + ", length " + length;
        double[] expected = evaluate(posterior.interpreted(), position);

        // An earlier evaluation elsewhere must leave nothing behind.
        LogDensity compiled = posterior.newDensity();
        double[] gradient = new double[length];
        compiled.evaluate(random.doubles(length, -2, 2).toArray(), gradient);
        double density = compiled.evaluate(position, gradient);
        double[] found = Arrays.copyOf(gradient, length + 1);
        found[length] = density;
        assertClose(found, expected, 1e-9, description);

        double[] direction = random.doubles(length, -1, 1).toArray();
        double slope = 0;
        for (int i = 0; i < length; i++) {
            slope += direction[i] * expected[i];
        }
        // A step can cross a branch, but then a shorter one does not.
        double error = Double.POSITIVE_INFINITY;
        for (double step = 1e-5; step > 1e-9; step /= 10) {
            double difference =
                    along(compiled, position, direction, step) - along(compiled, position, direction, -step);
            error = Math.min(error, Math.abs(difference / (2 * step) - slope));
        }
        assertThat(error).as(description).isLessThan(1e-6 * (1 + Math.abs(slope) + Math.abs(density)));
    }

    private static double along(LogDensity density, double[] position, double[] direction, double step) {
        double[] moved = new double[position.length];
        Arrays.setAll(moved, i -> position[i] + step * direction[i]);
        return density.evaluate(moved, new double[position.length]);
    }

    private static Source source(int seed) {
        return source(seed, false);
    }

    private static Source source(int seed, boolean nest) {
        return Densities.source(bind -> {
            Node length = Inputs.data(bind, "N", Type.INT, List.of()).at(bind);
            Variable x = Inputs.data(bind, "x", Type.REAL, List.of(length)).buffer(bind);
            Variable y = Inputs.data(bind, "y", Type.REAL, List.of(length)).buffer(bind);
            Variable groups =
                    Inputs.data(bind, "groups", Type.INT, List.of(length)).buffer(bind);
            new Outputs(bind).coordinates("q", List.of(length), 0);
            return nest
                    ? builder -> new RandomNest(seed, builder, length, x, groups).emit()
                    : builder -> new RandomProcedure(seed, builder, length, List.of(x, y), groups).emit();
        });
    }

    /** {@code y} has few distinct values, so that rows merge. */
    private static Values data(int length, Random random) {
        return Values.empty()
                .with("N", NdArray.of(length))
                .with("x", NdArray.of(random.doubles(length, -1, 1).toArray()))
                .with(
                        "y",
                        NdArray.of(random.ints(length, 0, 3)
                                .mapToDouble(level -> 0.7 * level - 0.6)
                                .toArray()))
                .with(
                        "groups",
                        NdArray.of(random.ints(length, 0, Math.min(length, 3)).toArray()));
    }
}
