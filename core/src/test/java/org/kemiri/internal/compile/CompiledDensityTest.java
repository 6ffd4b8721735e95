package org.kemiri.internal.compile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.kemiri.internal.compile.Densities.assertClose;
import static org.kemiri.internal.compile.Densities.evaluate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.LogDensity;
import org.kemiri.ModelException;
import org.kemiri.NdArray;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Stable;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.program.CompiledProgram;
import org.kemiri.internal.tensor.Inputs;
import org.kemiri.internal.tensor.Outputs;
import org.kemiri.internal.tensor.Tensor;

class CompiledDensityTest {
    private interface Density {
        void emit(Builder builder, Node a, Node b, Tensor x, Tensor y);
    }

    private interface Row {
        void emit(Builder builder, Node a, Node b, Node x, Node y);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 8, 9, 33, 255, 256, 257, 511, 512, 513, 1025, 3000})
    void aLogisticLikelihoodMatchesItsClosedFormAtEveryLength(int n) {
        double[] x = new Random(n).doubles(n, -3, 3).toArray();
        double[] sign = new Random(-n).ints(n, 0, 2).mapToDouble(y -> 2 * y - 1).toArray();
        double[] expected = new double[3];
        for (int i = 0; i < n; i++) {
            double odds = Math.exp(sign[i] * (0.3 - 1.1 * x[i]));
            expected[0] += sign[i] / (1 + odds);
            expected[1] += sign[i] * x[i] / (1 + odds);
            expected[2] += Math.log(odds / (1 + odds));
        }
        Program program = rows((builder, a, b, xi, yi) ->
                builder.add(Variable.TARGET, Stable.logInvLogit(yi.times(a.plus(b.times(xi))))));
        assertClose(evaluate(bind(program, x, sign), 0.3, -1.1), expected, 1e-13, n);
    }

    /** From terms too small to change 1, through products that overflow, to odds that do. */
    @ParameterizedTest
    @ValueSource(doubles = {-900, -600, -40, -3, 0, 2, 15, 40, 699.5, 705, 900, 1e200})
    void aSumOfSoftplusKeepsItsDigitsAtAnyLogOdds(double a) {
        Program plain = rows((builder, first, b, x, y) -> builder.add(Variable.TARGET, Stable.log1pExp(first.plus(x))));
        Program weighted = rows(
                (builder, first, b, x, y) -> builder.add(Variable.TARGET, y.times(Stable.log1pExp(first.plus(x)))));
        for (int n : new int[] {1, 50, 700}) {
            double[] x = new Random(n).doubles(n, -1, 1).toArray();
            double[] ones = new double[n];
            Arrays.fill(ones, 1);
            double slope =
                    Arrays.stream(x).map(xi -> 1 / (1 + Math.exp(-(a + xi)))).sum();
            double sum = Arrays.stream(x)
                    .map(xi -> Math.max(a + xi, 0) + Math.log1p(Math.exp(-Math.abs(a + xi))))
                    .sum();
            for (Program program : List.of(plain, weighted)) {
                double[] found = evaluate(bind(program, x, ones), a, 0);
                assertThat(found[0]).as("slope of %d", n).isCloseTo(slope, within(2e-14 * slope));
                assertThat(found[2]).as("sum of %d", n).isCloseTo(sum, within(2e-14 * sum));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 50, 700})
    void aCheckForNanRejectsWhetherOrNotTheNanReachesTheTarget(int n) {
        double[] x = new Random(1).doubles(n, 5, 6).toArray();
        x[n - 1] = 1;
        List<UnaryOperator<Node>> terms = List.of(
                Stable::log1pExp, root -> root.square().negate(), root -> Node.select(root.gt(0), root, Node.of(0.0)));
        for (UnaryOperator<Node> term : terms) {
            Posterior posterior = bind(
                    rows((builder, a, b, xi, y) -> {
                        Node root = xi.plus(a).sqrt();
                        builder.require(root.eq(root), "not a number");
                        builder.add(Variable.TARGET, term.apply(root).plus(b.log()));
                    }),
                    x,
                    x);
            assertThat(evaluate(posterior, -2, 1)[2]).isEqualTo(Double.NEGATIVE_INFINITY);
            assertThat(evaluate(posterior, 0, -1)[2])
                    .as("a NaN that no check rejects")
                    .isNaN();
            assertClose(evaluate(posterior, 0, 1), evaluate(posterior.interpreted(), 0, 1), 1e-13, n);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {100, 10_100})
    void aSumOverPairsMayHaveMorePassesThanAColumnCanHold(int n) {
        double[] x = new Random(1).doubles(n).toArray();
        double[] y = new Random(2).doubles(n).toArray();
        Program program = program((builder, a, b, xs, ys) -> builder.loop(xs.size(0), i -> {
            Node row = xs.at(builder, i).exp();
            builder.loop(ys.size(0), j -> builder.add(Variable.TARGET, a.times(row.times(ys.at(builder, j)))));
        }));
        double sum = Arrays.stream(x).map(Math::exp).sum() * Arrays.stream(y).sum();
        assertClose(evaluate(bind(program, x, y), 2, 0), new double[] {sum, 0, 2 * sum}, 1e-10, n);
    }

    @Test
    void aSumOfSquaresKeepsItsDigitsOnUncentredData() {
        // Raw moments would lose 16 digits here. The residuals at (1, 2) are exactly 1 and -1.
        double[] x = new double[400];
        double[] y = new double[400];
        Arrays.setAll(x, i -> 1e8 + i);
        Arrays.setAll(y, i -> 1 + 2 * x[i] + (i % 2 == 0 ? 1 : -1));
        assertThat(evaluate(bind(leastSquares(), x, y), 1, 2)[2]).isCloseTo(-400, within(1e-4));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 1, 1e200})
    void aConstantColumnIsNoObstacleToFactorising(double constant) {
        double[] x = new double[50];
        Arrays.fill(x, constant);
        Posterior posterior = bind(leastSquares(), x, new Random(1).doubles(50).toArray());
        assertClose(evaluate(posterior, 0.5, 1e-200), evaluate(posterior.interpreted(), 0.5, 1e-200), 1e-13, constant);
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 20, 700})
    void aFailedCheckGivesZeroDensityAndAnExplanation(int n) {
        Program program = rows((builder, a, b, x, y) -> {
            builder.require(x.plus(a).gt(0), "the scale is {}", x.plus(a));
            builder.add(Variable.TARGET, x.plus(a).log());
        });
        double[] x = new Random(1).doubles(n, 5, 6).toArray();
        x[n - 1] = 1;
        Posterior posterior = bind(program, x, x);
        LogDensity density = posterior.newDensity();
        double[] gradient = new double[2];
        assertThat(density.evaluate(new double[] {-1, 0}, gradient)).isEqualTo(Double.NEGATIVE_INFINITY);
        assertThat(density.evaluate(new double[] {Double.NaN, 0}, gradient)).isEqualTo(Double.NEGATIVE_INFINITY);
        assertThat(posterior.explain(new double[] {-3, 0})).contains("the scale is -2.0");
        assertThat(density.evaluate(new double[] {0, 0}, gradient))
                .isCloseTo(Arrays.stream(x).map(Math::log).sum(), within(1e-10));
    }

    @Test
    void aCoordinateThatTheDensityIgnoresHasItsGradientCleared() {
        for (int used = 0; used < 2; used++) {
            boolean first = used == 0;
            Program program = program((builder, a, b, x, y) -> builder.add(Variable.TARGET, (first ? a : b).square()));
            double[] gradient = {7, 7};
            bind(program, new double[1], new double[1]).newDensity().evaluate(new double[] {1, 2}, gradient);
            assertThat(gradient).containsExactly(first ? 2 : 0, first ? 0 : 4);
        }
    }

    @Test
    void aCheckInALoopThatNeverRunsNeverFails() {
        Program program = rows((builder, a, b, x, y) -> {
            builder.insist(a.gt(0), "a is {}", a);
            builder.add(Variable.TARGET, a.sqrt().times(x));
        });
        assertThat(evaluate(bind(program, new double[0], new double[0]), -1, 0)).containsExactly(0, 0, 0);
        assertThatThrownBy(() -> evaluate(bind(program, new double[40], new double[40]), -1, 0))
                .isInstanceOf(ModelException.class)
                .hasMessage("a is -1.0");
    }

    @Test
    void aFatalCheckOfDataAloneStillComesAfterAnEarlierRejection() {
        Program program = rows((builder, a, b, x, y) -> {
            builder.require(a.plus(x).gt(0), "rejected");
            builder.insist(x.gt(1), "x is {}", x);
        });
        Posterior posterior = bind(program, new double[40], new double[40]);
        assertThat(evaluate(posterior, -1, 0)[2]).isEqualTo(Double.NEGATIVE_INFINITY);
        assertThatThrownBy(() -> evaluate(posterior, 1, 0)).hasMessage("x is 0.0");
    }

    @Test
    void aRareCaseIsComputedWhenItHappens() {
        Program program = rows((builder, a, b, x, y) ->
                builder.add(Variable.TARGET, Node.select(a.times(x).gt(100).rarely(), b, a)));
        double[] x = new double[100];
        Arrays.setAll(x, i -> i);
        Posterior posterior = bind(program, x, x);
        assertThat(evaluate(posterior, 1, 7)).containsExactly(100, 0, 100);
        assertThat(evaluate(posterior, 2, 7)).containsExactly(51, 49, 2 * 51 + 7 * 49);
    }

    @Test
    void eachLineIsPrintedOnce() {
        Program program = rows((builder, a, b, x, y) -> {
            builder.print(() -> builder.text("x = {}", x));
            builder.add(Variable.TARGET, Node.select(a.gt(0).rarely(), a, b));
        });
        List<String> lines = new ArrayList<>();
        evaluate(program.bind(data(new double[] {1, 2}, new double[2]), 0, lines::add), 1, 1);
        assertThat(lines).containsExactly("x = 1.0", "x = 2.0");
    }

    @Test
    void anEndlessLoopCanBeInterrupted() {
        Posterior posterior = bind(
                program((builder, a, b, x, y) -> builder.whileLoop(() -> a.gt(0), () -> {})),
                new double[0],
                new double[0]);
        LogDensity density = posterior.newDensity();
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> density.evaluate(new double[] {1, 1}, new double[2]))
                    .isInstanceOf(CancellationException.class);
        } finally {
            Thread.interrupted();
        }
    }

    @Test
    void nestedCountedLoopsCanBeInterrupted() {
        Node many = Node.of(100_000);
        Posterior posterior = bind(
                program((builder, a, b, x, y) -> builder.loop(
                        many,
                        i -> builder.loop(
                                many,
                                j -> builder.add(
                                        Variable.TARGET, a.times(i).times(j).exp())))),
                new double[0],
                new double[0]);
        for (LogDensity density :
                List.of(posterior.newDensity(), posterior.interpreted().newDensity())) {
            Thread.currentThread().interrupt();
            try {
                assertThatThrownBy(() -> density.evaluate(new double[] {-1, 1}, new double[2]))
                        .isInstanceOf(CancellationException.class);
            } finally {
                Thread.interrupted();
            }
        }
    }

    @Test
    void aSumOfThousandsOfTermsOverflowsNeitherStackNorMethod() {
        Program program = program((builder, a, b, x, y) -> {
            Node sum = Node.of(0.0);
            for (int k = 1; k <= 5000; k++) {
                sum = sum.plus(a.minus(k).square());
            }
            builder.add(Variable.TARGET, sum);
        });
        assertThat(evaluate(bind(program, new double[0], new double[0]), 0, 0))
                .containsExactly(-5000.0 * 5001, 0, 5000.0 * 5001 * 10001 / 6);
    }

    @Test
    void theIrHasAReadableForm() {
        assertThat(leastSquares().toString()).isEqualTo("""
                %1 = position[0]
                %2 = position[1]
                for %3 < $N
                  %4 = x[%3]
                  %5 = y[%3]
                  %6 = subtract(%5, %1)
                  %7 = multiply(%2, %4)
                  %8 = subtract(%6, %7)
                  %9 = multiply(%8, %8)
                  %10 = negate(%9)
                  target += %10
                """);
    }

    private static Program leastSquares() {
        return rows((builder, a, b, x, y) -> builder.add(
                Variable.TARGET, y.minus(a).minus(b.times(x)).square().negate()));
    }

    private static Program rows(Row row) {
        return program((builder, a, b, x, y) ->
                builder.loop(x.size(0), i -> row.emit(builder, a, b, x.at(builder, i), y.at(builder, i))));
    }

    private static Program program(Density density) {
        return CompiledProgram.of(Densities.source(bind -> {
            List<Node> length =
                    List.of(Inputs.data(bind, "N", Type.INT, List.of()).at(bind));
            Tensor x = Inputs.data(bind, "x", Type.REAL, length);
            Tensor y = Inputs.data(bind, "y", Type.REAL, length);
            Tensor q = new Outputs(bind).coordinates("q", List.of(Node.of(2)), 0);
            return builder -> density.emit(builder, q.at(builder, Node.of(0)), q.at(builder, Node.of(1)), x, y);
        }));
    }

    private static Posterior bind(Program program, double[] x, double[] y) {
        return program.bind(data(x, y));
    }

    private static Values data(double[] x, double[] y) {
        return Values.empty()
                .with("N", NdArray.of(x.length))
                .with("x", NdArray.of(x))
                .with("y", NdArray.of(y));
    }
}
