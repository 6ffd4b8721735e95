package org.kemiri.internal.linalg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.LUDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Failure;
import org.kemiri.internal.ir.Formula;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Routine;
import org.kemiri.internal.ir.Special;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Shapes;

/** The sizes lie on either side of a whole number of panels. */
class RoutinesTest {
    private final Random random = new Random(1);

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 8, 9, 13, 14, 16})
    void resultsAgreeWithCommonsMath(int n) {
        RealMatrix a = gaussian(n, n);
        RealMatrix wide = gaussian(n, n + 3);
        RealMatrix spd = positiveDefinite(n);
        RealMatrix factor = new CholeskyDecomposition(spd).getL();
        int[] order = {n};
        int[] sizes = {n, n + 3};

        assertGives(call(MatrixProduct.INSTANCE, new int[] {n, n, n + 3}, a, wide), a.multiply(wide));
        assertGives(call(new Cholesky("A"), order, spd), factor);
        assertGives(call(TriangularSolve.LOWER, sizes, factor, factor.multiply(wide)), wide);
        assertGives(
                call(
                        TriangularSolve.TRANSPOSED,
                        sizes,
                        factor,
                        factor.transpose().multiply(wide)),
                wide);
        assertGives(call(Lu.SOLVE, sizes, a, a.multiply(wide)), wide);
        assertGives(
                call(new PseudoInverse("A"), sizes, wide),
                new SingularValueDecomposition(wide).getSolver().getInverse());
        assertThat(call(Lu.DETERMINANT, order, a).result(0)[0] / new LUDecomposition(a).getDeterminant())
                .isCloseTo(1, within(1e-10));
    }

    @Test
    void eigenvectorsRebuildMatricesWithRepeatedEigenvalues() {
        for (int n = 1; n <= 40; n++) {
            RealMatrix lowRank = gaussian(n, 2);
            RealMatrix matrix = lowRank.multiply(lowRank.transpose())
                    .add(MatrixUtils.createRealIdentityMatrix(n).scalarMultiply(n % 2));
            Invocation eigen = call(new SymmetricEigen("A"), new int[] {n}, matrix);
            RealMatrix rows = MatrixUtils.createRealMatrix(n, n);
            for (int i = 0; i < n; i++) {
                rows.setRow(i, Arrays.copyOfRange(eigen.result(0), i * n, (i + 1) * n));
            }
            RealMatrix rebuilt = rows.transpose()
                    .multiply(MatrixUtils.createRealDiagonalMatrix(eigen.result(1)))
                    .multiply(rows);
            assertThat(eigen.result(1)).isSorted();
            assertThat(columns(rebuilt)).containsExactly(columns(matrix), within(1e-11));
        }
    }

    @Test
    void theExponentialOfAGeneratorIsARotation() {
        RealMatrix generator = MatrixUtils.createRealMatrix(new double[][] {{0, -40}, {40, 0}});
        double[][] rotation = {{Math.cos(40), -Math.sin(40)}, {Math.sin(40), Math.cos(40)}};
        assertGives(call(new MatrixExponential(), new int[] {2}, generator), MatrixUtils.createRealMatrix(rotation));
    }

    @Test
    void aSingularMatrixHasAPseudoInverse() {
        RealMatrix ones = MatrixUtils.createRealMatrix(3, 2).scalarAdd(1);
        assertGives(
                call(new PseudoInverse("A"), new int[] {3, 2}, ones),
                ones.transpose().scalarMultiply(1.0 / 6));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 8, 9, 13, 14, 16})
    void adjointsAgreeWithDifferencesAndAccumulate(int n) {
        everyRoutine(n).forEach((name, call) -> assertAdjointAgrees(name, call, n));
    }

    @ParameterizedTest
    @ValueSource(ints = {64, 67, 79})
    void soDoesThatOfATallProduct(int rows) {
        assertAdjointAgrees(
                "product",
                call(MatrixProduct.INSTANCE, new int[] {rows, 9, 2}, gaussian(rows, 9), gaussian(9, 2)),
                rows);
    }

    private void assertAdjointAgrees(String name, Invocation call, int n) {
        call.addGradient();
        call.addGradient();
        for (int k = 0; k < call.inputCount(); k++) {
            double[] input = call.input(k).reals;
            RealMatrix direction = name.startsWith("symmetric") ? positiveDefinite(n) : gaussian(input.length, 1);
            double[] step = columns(direction.scalarMultiply(1e-6));
            double slope = Panels.current().dot(step.length, step, 0, call.inputAdjoint(k), 0) / 2e-6;
            Panels.current().addScaled(step.length, 1, step, 0, input, 0);
            double above = call.value();
            Panels.current().addScaled(step.length, -2, step, 0, input, 0);
            double difference = (above - call.value()) / 2e-6;
            Panels.current().addScaled(step.length, 1, step, 0, input, 0);
            assertThat(slope).as(name).isCloseTo(difference, within(1e-6 * (1 + Math.abs(difference))));
        }
    }

    /** Vectors are boxed until the JIT compiler has optimised their kernel, so a worker gets many chances. */
    @Test
    void warmWorkersAllocateNothing() {
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        everyRoutine(6).forEach((name, call) -> {
            long bytes = 1;
            for (int chance = 0; bytes > 0 && chance < 100_000; chance++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                for (int i = 0; i < 20; i++) {
                    call.addGradient();
                }
                bytes = threads.getCurrentThreadAllocatedBytes() - before;
            }
            assertThat(bytes).as(name).isZero();
        });
    }

    @ParameterizedTest
    @CsvSource({"4, 1", "4, 3", "4, 11", "11, 3"})
    void anExpandedProductAgreesWithTheRoutine(int rows, int columns) {
        RealMatrix a = gaussian(rows, 2);
        RealMatrix b = gaussian(2, columns);
        Invocation call = call(MatrixProduct.INSTANCE, new int[] {rows, 2, columns}, a, b);
        Formula expanded = new Formula(1, (builder, x) -> {
            Variable output = Variable.buffer("product", Type.REAL, Variable.Scope.LOCAL);
            List<Node> integers = List.of(Node.of(rows), Node.of(2), Node.of(columns));
            List<Variable> inputs = List.of(buffer(builder, a), buffer(builder, b));
            assertThat(MatrixProduct.INSTANCE.expand(builder, integers, inputs, List.of(output)))
                    .isTrue();
            return builder.sum(
                    Node.of(rows * columns), i -> builder.load(output, i).times(Special.COS.of(i.times(1.3))));
        });
        assertThat(expanded.value(0)).isCloseTo(call.value(), within(1e-13));
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 14})
    void aPivotThatIsNotPositiveIsRefused(int n) {
        for (double pivot : new double[] {-1, Double.NaN}) {
            RealMatrix matrix = positiveDefinite(n);
            matrix.setEntry(1, 1, pivot);
            assertThatThrownBy(() -> call(new Cholesky("A"), new int[] {n}, matrix))
                    .isInstanceOfSatisfying(
                            Failure.class, e -> assertThat(e.text()).contains("not positive definite"));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 5, 32, 33})
    void aTransposedSolveUndoesAProductWithOneColumn(int n) {
        RealMatrix factor = new CholeskyDecomposition(positiveDefinite(n)).getL();
        RealMatrix x = gaussian(n, 1);
        assertGives(
                call(
                        TriangularSolve.TRANSPOSED,
                        new int[] {n, 1},
                        factor,
                        factor.transpose().multiply(x)),
                x);
    }

    private static Variable buffer(Builder builder, RealMatrix matrix) {
        return Shapes.list(
                        builder,
                        Type.REAL,
                        Arrays.stream(columns(matrix)).mapToObj(Node::of).toList())
                .buffer(builder);
    }

    private Map<String, Invocation> everyRoutine(int n) {
        int[] order = {n};
        int[] wide = {n, n + 3};
        int[] tall = {n + 3, n};
        Map<String, Invocation> calls = new LinkedHashMap<>();
        calls.put(
                "product",
                call(MatrixProduct.INSTANCE, new int[] {n, n + 3, n + 1}, gaussian(n, n + 3), gaussian(n + 3, n + 1)));
        calls.put("symmetric Cholesky", call(new Cholesky("A"), order, positiveDefinite(n)));
        calls.put("symmetric eigenvalues", call(new SymmetricEigen("A"), order, positiveDefinite(n)));
        for (Routine solve : List.<Routine>of(TriangularSolve.LOWER, TriangularSolve.TRANSPOSED, Lu.SOLVE)) {
            calls.put(
                    solve.name(),
                    call(solve, wide, positiveDefinite(n).add(gaussian(n, n).scalarMultiply(0.1)), gaussian(n, n + 3)));
        }
        calls.put("determinant", call(Lu.DETERMINANT, order, gaussian(n, n)));
        calls.put("QR", call(new ThinQr(), tall, gaussian(n + 3, n)));
        calls.put("tall SVD", call(new ThinSvd("A"), tall, gaussian(n + 3, n)));
        calls.put("wide SVD", call(new ThinSvd("A"), wide, gaussian(n, n + 3)));
        calls.put("pseudo-inverse", call(new PseudoInverse("A"), tall, gaussian(n + 3, n)));
        calls.put("exponential", call(new MatrixExponential(), order, gaussian(n, n)));
        return calls;
    }

    private static Invocation call(Routine routine, int[] integers, RealMatrix... inputs) {
        return new Invocation(
                routine,
                integers,
                Arrays.stream(inputs).map(RoutinesTest::columns).toArray(double[][]::new));
    }

    private static void assertGives(Invocation call, RealMatrix expected) {
        assertThat(call.result(0)).containsExactly(columns(expected), within(1e-10));
    }

    private static double[] columns(RealMatrix matrix) {
        return Arrays.stream(matrix.transpose().getData())
                .flatMapToDouble(Arrays::stream)
                .toArray();
    }

    private RealMatrix gaussian(int rows, int columns) {
        double[][] elements = new double[rows][columns];
        for (double[] row : elements) {
            Arrays.setAll(row, j -> random.nextGaussian());
        }
        return MatrixUtils.createRealMatrix(elements);
    }

    private RealMatrix positiveDefinite(int n) {
        RealMatrix root = gaussian(n, n);
        return root.multiply(root.transpose()).add(MatrixUtils.createRealIdentityMatrix(n));
    }
}
