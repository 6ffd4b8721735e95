package org.kemiri.internal.transform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.linear.LUDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.kemiri.DataException;
import org.kemiri.Input;
import org.kemiri.Layout;
import org.kemiri.LogDensity;
import org.kemiri.NdArray;
import org.kemiri.Target;
import org.kemiri.Values;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Source;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.program.CompiledProgram;
import org.kemiri.internal.tensor.Inputs;
import org.kemiri.internal.tensor.Outputs;
import org.kemiri.internal.tensor.Tensor;

class TransformTest {
    private static final double INFINITY = Double.POSITIVE_INFINITY;

    /** A model with the one parameter {@code x}, and no density but its Jacobian. */
    private record OneParameter(Transform transform, List<Integer> shape) implements Source {
        @Override
        public String name() {
            return "test";
        }

        @Override
        public String fingerprint() {
            return "";
        }

        @Override
        public List<Input> inputs() {
            return List.of();
        }

        @Override
        public Bound bind(Builder binding) {
            List<Node> sizes =
                    shape.stream().map(size -> Node.of(size.intValue())).toList();
            transform.checkSizes(binding, "x", sizes);
            Outputs outputs = new Outputs(binding);
            int arrayRank = sizes.size() - (transform instanceof Structure structure ? structure.rank() : 0);
            Tensor free = outputs.coordinates("x", transform.freeSizes(sizes), arrayRank);
            Tensor row = outputs.declare("x", Layout.Role.PARAMETER, Type.REAL, sizes);
            return new Bound() {
                @Override
                public void density(Builder builder, boolean jacobian) {
                    transform.constrain(builder, free, sizes, jacobian);
                }

                @Override
                public void record(Builder builder) {
                    row.assign(builder, transform.constrain(builder, free, sizes, false));
                }

                @Override
                public void unconstrain(Builder builder) {
                    Tensor value = Inputs.read(builder, "x", Type.REAL, sizes);
                    transform.check(builder, "x", value);
                    free.assign(builder, transform.unconstrain(builder, value));
                }
            };
        }
    }

    private static Target target(Transform transform, Integer... sizes) {
        return CompiledProgram.of(new OneParameter(transform, List.of(sizes))).bind(Values.empty());
    }

    private static Tensor constant(double value) {
        return Tensor.scalar(Node.of(value));
    }

    private static double[] constrain(Target target, double... position) {
        double[] row = new double[target.layout().width()];
        target.newRecorder().record(position, new SplittableRandom(1), row);
        return row;
    }

    /** Bounds that are present at some positions only, which no constant folding can settle. */
    private static Bounds mixedBounds() {
        List<Node> four = List.of(Node.of(4));
        return new Bounds(
                Tensor.of(Type.REAL, four, (b, at) -> Node.select(at.get(0).lt(2), Node.of(-1.0), Node.of(-INFINITY))),
                Tensor.of(
                        Type.REAL,
                        four,
                        (b, at) -> Node.select(at.get(0).remainder(Node.of(2)), Node.of(3.0), Node.of(INFINITY))));
    }

    /** Each case says which elements, by flat position, the density is a density of. */
    static Stream<Arguments> cases() {
        IntPredicate all = i -> true;
        IntPredicate below = i -> i % 4 > i / 4;
        return Stream.of(
                Arguments.of(target(new Bounds(constant(1), null)), all),
                Arguments.of(target(new Bounds(null, constant(-2)), 3), all),
                Arguments.of(target(new Bounds(constant(-1), constant(4)), 2, 3), all),
                Arguments.of(target(mixedBounds(), 4), all),
                Arguments.of(target(new OffsetMultiplier(constant(3), constant(0.5)), 3), all),
                Arguments.of(target(Structure.ORDERED, 4), all),
                Arguments.of(target(Structure.POSITIVE_ORDERED, 2, 3), all),
                Arguments.of(target(Structure.SIMPLEX, 5), (IntPredicate) i -> i > 0),
                Arguments.of(target(Structure.SIMPLEX, 2, 3), (IntPredicate) i -> i > 1),
                Arguments.of(target(Structure.COLUMN_STOCHASTIC_MATRIX, 3, 2), (IntPredicate) i -> i % 3 > 0),
                Arguments.of(target(Structure.ROW_STOCHASTIC_MATRIX, 2, 4), (IntPredicate) i -> i > 1),
                Arguments.of(target(Structure.CHOLESKY_FACTOR_CORR, 4, 4), below),
                Arguments.of(target(Structure.CORR_MATRIX, 4, 4), below),
                Arguments.of(target(Structure.COV_MATRIX, 4, 4), (IntPredicate) i -> i % 4 >= i / 4),
                Arguments.of(target(Structure.CHOLESKY_FACTOR_COV, 5, 3), (IntPredicate) i -> i % 5 >= i / 5),
                // These maps are isometries, so every element counts and the volume is unchanged.
                Arguments.of(target(Structure.SUM_TO_ZERO_VECTOR, 5), all),
                Arguments.of(target(Structure.SUM_TO_ZERO_MATRIX, 3, 4), all));
    }

    private static double[] point(Target target) {
        return new SplittableRandom(7).doubles(target.dimension(), -1.5, 1.5).toArray();
    }

    private static double[] moved(double[] position, int coordinate, double step) {
        double[] moved = position.clone();
        moved[coordinate] += step;
        return moved;
    }

    @ParameterizedTest
    @MethodSource("cases")
    void logJacobianMatchesFiniteDifferences(Target target, IntPredicate counted) {
        double[] position = point(target);
        int[] kept = IntStream.range(0, target.layout().width()).filter(counted).toArray();
        RealMatrix jacobian = MatrixUtils.createRealMatrix(kept.length, position.length);
        for (int j = 0; j < position.length; j++) {
            double[] up = constrain(target, moved(position, j, 1e-6));
            double[] down = constrain(target, moved(position, j, -1e-6));
            for (int i = 0; i < kept.length; i++) {
                jacobian.setEntry(i, j, (up[kept[i]] - down[kept[i]]) / 2e-6);
            }
        }
        double volume = 0.5 * Math.log(new LUDecomposition(jacobian.transpose().multiply(jacobian)).getDeterminant());
        assertThat(target.newDensity().evaluate(position, new double[position.length]))
                .isCloseTo(volume, within(1e-6));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void gradientMatchesFiniteDifferencesAtZeroToo(Target target) {
        LogDensity density = target.newDensity();
        for (double[] position : List.of(point(target), new double[target.dimension()])) {
            double[] gradient = new double[position.length];
            double[] scratch = new double[position.length];
            density.evaluate(position, gradient);
            for (int j = 0; j < position.length; j++) {
                double rise = density.evaluate(moved(position, j, 1e-6), scratch)
                        - density.evaluate(moved(position, j, -1e-6), scratch);
                assertThat(gradient[j]).isCloseTo(rise / 2e-6, within(1e-6));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void unconstrainUndoesConstrain(Target target) {
        double[] position = point(target);
        Values value = target.layout().values(constrain(target, position));
        assertThat(target.unconstrain(value, new double[position.length])).containsExactly(position, within(1e-9));
    }

    @Test
    void coordinatesLieInStansOrder() {
        assertThat(constrain(target(Structure.SIMPLEX, 4), 1, 2, 3))
                .containsExactly(new double[] {0.77368935, 0.18809683, 0.03293625, 0.00527757}, within(1e-8));
        double[] y = {0, 0, 0.5, 0, 0, 0};
        assertThat(constrain(target(Structure.CHOLESKY_FACTOR_CORR, 4, 4), y)[2 + 4])
                .isCloseTo(Math.tanh(0.5), within(1e-15));
        assertThat(constrain(target(Structure.CORR_MATRIX, 4, 4), y)[3]).isCloseTo(Math.tanh(0.5), within(1e-15));
        assertThat(constrain(target(Structure.CHOLESKY_FACTOR_COV, 3, 2), 0, 2, 0, 4, 5))
                .containsExactly(1, 2, 4, 0, 1, 5);
    }

    @Test
    void aUnitVectorIsItsCoordinatesDirection() {
        Target target = target(Structure.UNIT_VECTOR, 2);
        assertThat(constrain(target, 3, -4)).containsExactly(new double[] {0.6, -0.8}, within(1e-15));
        assertThat(target.newDensity().evaluate(new double[] {3, -4}, new double[2]))
                .isEqualTo(-12.5);
        assertThat(target.explain(new double[2]).orElseThrow()).contains("do not start them at 0");
    }

    @Test
    void valuesNearABoundKeepTheirDigits() {
        assertThat(constrain(target(new Bounds(constant(-1), constant(0))), 100)[0])
                .isCloseTo(-Math.exp(-100), withinPercentage(1e-10));
        assertThat(constrain(target(Structure.CHOLESKY_FACTOR_CORR, 2, 2), 30)[3])
                .isCloseTo(1 / Math.cosh(30), withinPercentage(1e-10));
    }

    @Test
    void smallestSizesHaveNoCoordinates() {
        assertThat(constrain(target(Structure.SIMPLEX, 1))).containsExactly(1);
        assertThat(constrain(target(Structure.CORR_MATRIX, 1, 1))).containsExactly(1);
        assertThat(constrain(target(Structure.SUM_TO_ZERO_VECTOR, 1))).containsExactly(0);
        assertThat(constrain(target(Structure.ORDERED, 0))).isEmpty();
        assertThatThrownBy(() -> target(Structure.SIMPLEX, 0)).hasMessageContaining("cannot have size 0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ORDERED              | 3   | 1 2 2            | element 3 is 2.0, but must be greater than 2.0
            POSITIVE_ORDERED     | 2   | -1 2             | element 1 is -1.0
            SIMPLEX              | 2 2 | .5 .5 .5 .6      | x[2] is not a valid simplex: the sum is 1.1
            SIMPLEX              | 2   | 0.33333 0.66666  | Were the values rounded?
            SIMPLEX              | 2   | 1.5 -0.5         | element 2 is -0.5
            UNIT_VECTOR          | 2   | 1 1              | the sum of squares is 2.0
            SUM_TO_ZERO_VECTOR   | 2   | 1 NaN            | the sum is NaN
            SUM_TO_ZERO_MATRIX   | 2 2 | 1 1 -1 -1        | the sum of column 1 is 2.0
            CHOLESKY_FACTOR_COV  | 2 2 | 1 0 3 1          | element [1,2] is 3.0, but must be 0
            CHOLESKY_FACTOR_CORR | 2 2 | 1 1 0 1          | the sum of squares of row 2 is 2.0
            CORR_MATRIX          | 2 2 | 1 0 0 2          | diagonal element 2 is 2.0
            COV_MATRIX           | 2 2 | 1 0.5 0 1        | it is not symmetric
            COV_MATRIX           | 2 2 | 1 2 2 1          | not positive definite from row 2 on
            ROW_STOCHASTIC_MATRIX | 1 2 | 1 1             | the sum of row 1 is 2.0
            """)
    void invalidValuesAreExplained(Structure structure, String shape, String elements, String message) {
        Integer[] sizes = Stream.of(shape.split(" ")).map(Integer::valueOf).toArray(Integer[]::new);
        double[] numbers =
                Stream.of(elements.split(" ")).mapToDouble(Double::parseDouble).toArray();
        Target target = target(structure, sizes);
        Values value = Values.empty().with("x", NdArray.of(List.of(sizes), numbers, false));
        assertThatThrownBy(() -> target.unconstrain(value, new double[target.dimension()]))
                .isInstanceOf(DataException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aBrokenBoundNamesTheElement() {
        Values value = Values.empty().with("x", NdArray.of(new double[] {0, 5, 0, 0}));
        assertThatThrownBy(() -> target(mixedBounds(), 4).unconstrain(value, new double[4]))
                .hasMessageContaining("x[2] is 5.0, but must be at most 3.0");
    }
}
