package org.kemiri.internal.simd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.DoubleSupplier;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.internal.ir.Scalars;
import org.kemiri.internal.math.Elementary;
import org.kemiri.internal.math.Gammas;
import org.kemiri.internal.math.Normals;
import org.kemiri.internal.math.Stirling;

class KernelsTest {
    private static final int[] LENGTHS = {0, 1, 7, 8, 9, 31, 32, 33, 41, 100, 511, 512};
    private static final double[] EDGES = {
        0,
        -0.0,
        1,
        -1,
        1e-310,
        -1e-300,
        700.5,
        -700.5,
        -750,
        1e308,
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY,
        Double.NaN
    };

    private final Twins plain = new PlainKernels();
    private final Random random = new Random(1);

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void twinsAgreeBitForBit(boolean edges) throws ReflectiveOperationException {
        assumeTrue(MultiplyAdd.IS_FUSED, "the Vector API is not used on this processor");
        var vector = (Twins) Class.forName("org.kemiri.internal.simd.VectorKernels")
                .getDeclaredConstructor()
                .newInstance();
        for (int n : LENGTHS) {
            double[] x = values(() ->
                    edges && random.nextInt(5) == 0 ? EDGES[random.nextInt(EDGES.length)] : 3 * random.nextGaussian());
            double[] y = values(random::nextGaussian);
            double[] positive = Arrays.stream(x).map(Math::abs).toArray();
            List<BiConsumer<Twins, double[]>> kernels = List.of(
                    (twins, out) -> Transcendentals.exp(twins, out, x, Double.POSITIVE_INFINITY, n),
                    (twins, out) -> Transcendentals.exp(twins, out, x, 700, n),
                    (twins, out) -> Transcendentals.log(twins, out, new double[512], x, 1, n),
                    (twins, out) -> Transcendentals.log(twins, out, new double[512], positive, 0, n),
                    (twins, out) -> twins.addInto(out, x, 0, n),
                    (twins, out) -> Arrays.fill(out, twins.dot(x, 0, y, 0, Math.max(n, 8))));
            for (BiConsumer<Twins, double[]> kernel : kernels) {
                double[] first = y.clone();
                double[] second = y.clone();
                kernel.accept(plain, first);
                kernel.accept(vector, second);
                assertThat(Arrays.equals(first, 0, n, second, 0, n))
                        .as("kernel %d at length %d", kernels.indexOf(kernel), n)
                        .isTrue();
            }
        }
    }

    @Test
    void multiplyAddIsFusedExactlyWhenTheJvmSaysThatItCanBe() {
        var jvm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        assertThat(MultiplyAdd.IS_FUSED).hasToString(jvm.getVMOption("UseFMA").getValue());
    }

    private static double[] values(DoubleSupplier source) {
        double[] values = new double[512];
        Arrays.setAll(values, i -> source.getAsDouble());
        return values;
    }

    @Test
    void exponentialsAndLogarithmsAreWithinThreeUlps() {
        double[] out = new double[512];
        for (double spread : new double[] {1e-20, 1e-6, 0.3, 3, 300}) {
            double[] x = values(() -> spread * random.nextGaussian());
            System.arraycopy(EDGES, 0, x, 0, EDGES.length);
            Kernels.exp(out, x, 0, 512);
            assertClose(out, x, StrictMath::exp);
            Kernels.log(out, new double[512], x, 1, 0, 512);
            assertClose(out, x, StrictMath::log1p);
            double[] positive = Arrays.stream(x).map(StrictMath::exp).toArray();
            Kernels.log(out, new double[512], positive, 0, 0, 512);
            assertClose(out, positive, StrictMath::log);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theGammaKernelsAgreeWithTheScalarFunctions(boolean allFromOne) {
        double[] x = values(() -> (allFromOne ? 1 : 0) + Math.exp(4 * random.nextGaussian()));
        System.arraycopy(EDGES, 0, x, 0, allFromOne ? 0 : EDGES.length);
        double[][] out = new double[4][512];
        double[][] scratch = new double[3][512];
        GammaKernels.lgamma(out[0], scratch[0], scratch[1], x, 0, 512);
        GammaKernels.digamma(out[1], scratch[0], scratch[1], scratch[2], x, 0, 512);
        GammaKernels.stirlingError(out[2], scratch[0], scratch[1], scratch[2], x, 0, 512);
        GammaKernels.stirlingErrorSlope(out[3], scratch[0], scratch[1], scratch[2], x, 0, 512);
        for (int i = 0; i < 512; i++) {
            double[] expected = {
                Gammas.lgamma(x[i]), Gammas.digamma(x[i]), Stirling.error(x[i]), Stirling.errorSlope(x[i])
            };
            for (int k = 0; k < 4; k++) {
                // digamma has a zero, near which only its absolute error is small.
                double size = Math.abs(expected[k]) + (k == 1 ? 1 : 1e-300);
                assertThat(out[k][i])
                        .as("function %d at %s", k, x[i])
                        .isCloseTo(expected[k], within(Double.isFinite(size) ? 4e-15 * size : 0));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-9, 0.5, 3, 20})
    void theScaledNormalKernelsAgreeWithTheScalarFunctions(double spread) {
        double[] z = values(() -> spread * random.nextGaussian());
        System.arraycopy(EDGES, 0, z, 0, EDGES.length);
        double[][] work = new double[4][512];
        NormalKernels.logScaledCdf(work[0], work[2], work[3], z, 0, 512);
        NormalKernels.logScaledCdfSlope(work[1], work[2], z, 0, 512);
        for (int i = 0; i < 512; i++) {
            double[] expected = {Normals.logScaledCdf(z[i]), Normals.logScaledCdfSlope(z[i])};
            for (int k = 0; k < 2; k++) {
                // Both forms of the slope are a difference of two terms of the size of z.
                double tolerance = 2e-15 * (Math.abs(expected[k]) + k * Math.abs(z[i]));
                assertThat(work[k][i])
                        .as("function %d at %s", k, z[i])
                        .isCloseTo(expected[k], within(Double.isFinite(tolerance) ? tolerance : 0));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-9, 0.5, 3, 20})
    void theNormalKernelsAgreeWithTheScalarFunctions(double spread) {
        double[] z = values(() -> spread * random.nextGaussian());
        System.arraycopy(EDGES, 0, z, 0, EDGES.length);
        double[][] out = new double[3][512];
        double[][] scratch = new double[3][512];
        NormalKernels.cdf(out[0], scratch[0], scratch[1], z, 0, 512);
        NormalKernels.logCdf(out[1], scratch[0], scratch[1], scratch[2], z, 0, 512);
        NormalKernels.logCdfSlope(out[2], scratch[0], scratch[1], z, 0, 512);
        for (int i = 0; i < 512; i++) {
            double[] expected = {Normals.cdf(z[i]), Normals.logCdf(z[i]), Normals.logCdfSlope(z[i])};
            for (int k = 0; k < 3; k++) {
                // The scalar functions round z / sqrt(2), which costs them z^2 ulp.
                double tolerance = Math.abs(expected[k]) * (2e-15 + 3e-16 * z[i] * z[i]);
                assertThat(out[k][i])
                        .as("function %d at %s", k, z[i])
                        .isCloseTo(expected[k], within(Double.isFinite(tolerance) ? tolerance : 0));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-12, 0.3, 2, 40, 1e5})
    void theElementaryKernelsAgreeWithTheScalarFunctions(double spread) {
        double[] x = values(() -> spread * random.nextGaussian());
        System.arraycopy(EDGES, 0, x, 0, EDGES.length);
        Arrays.setAll(x, i -> i < 480 ? x[i] : (i - 500) * Math.PI / 2);
        double[][] work = new double[4][512];
        ElementaryKernels.sin(work[0], work[1], work[2], x, 0, 512);
        assertClose(work[0], x, StrictMath::sin);
        ElementaryKernels.cos(work[0], work[1], work[2], x, 0, 512);
        assertClose(work[0], x, StrictMath::cos);
        ElementaryKernels.expm1(work[0], work[1], x, 0, 512);
        assertClose(work[0], x, StrictMath::expm1, 6);
        ElementaryKernels.tanh(work[0], work[1], work[2], x, 0, 512);
        assertClose(work[0], x, StrictMath::tanh, 6);
        ElementaryKernels.log1mExp(work[0], work[1], work[2], work[3], x, 0, 512);
        assertClose(work[0], x, Elementary::log1mExp, 6);
        double[] bases = Arrays.stream(x)
                .map(v -> random.nextInt(9) == 0 ? v : Math.exp(v))
                .toArray();
        for (double power :
                new double[] {0, 1, 2, -0.5, 1.7, -6.3, 15.9, 400.5, Double.NaN, Double.POSITIVE_INFINITY}) {
            ElementaryKernels.pow(work[0], work[1], work[2], work[3], bases, values(() -> power), 0, 512);
            assertClose(
                    work[0],
                    bases,
                    base -> Scalars.pow(base, power),
                    3 + 3 * (Math.abs(power) < 16 ? Math.abs(power) : 0));
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.5, 4, 100})
    void theKernelsOfTwoShapesAgreeWithTheScalarFunctions(double spread) {
        double[] x = values(() -> Math.exp(spread * random.nextGaussian()));
        double[] y = values(() -> Math.exp(spread * random.nextGaussian()));
        System.arraycopy(EDGES, 0, x, 0, EDGES.length);
        System.arraycopy(EDGES, 0, y, 100, EDGES.length);
        double[][] work = new double[7][512];
        GammaKernels.lbeta(work[5], work[0], work[1], work[2], work[3], work[4], x, y, 0, 512);
        GammaKernels.digammaChange(work[6], work[0], work[1], work[2], work[3], work[4], x, y, 0, 512);
        for (int i = 0; i < 512; i++) {
            double lbeta = Gammas.lbeta(x[i], y[i]);
            double change = Gammas.digammaChange(x[i], y[i]);
            // lbeta has zeros, near which only its absolute error is small.
            double size = 1 + Math.abs(lbeta) + Math.abs(Math.log(x[i] + y[i]));
            assertThat(work[5][i])
                    .as("lbeta(%s, %s)", x[i], y[i])
                    .isCloseTo(lbeta, within(Double.isFinite(size) ? 4e-15 * size : 0));
            assertThat(work[6][i])
                    .as("digammaChange(%s, %s)", x[i], y[i])
                    .isCloseTo(change, within(Double.isFinite(change) ? 2e-14 * Math.abs(change) : 0));
        }
    }

    @Test
    void aScatteredSumFindsRunsOfOneIndex() {
        int[] at = IntStream.range(0, 509).map(i -> i % 37 == 3 ? 0 : i / 20).toArray();
        double[] x = values(() -> random.nextInt(100));
        double[] expected = new double[26];
        IntStream.range(0, 509).forEach(i -> expected[at[i]] += x[i]);
        double[] found = new double[26];
        Kernels.scatter(found, at, x, 509);
        assertThat(found).isEqualTo(expected);
    }

    private static void assertClose(double[] found, double[] x, DoubleUnaryOperator function) {
        assertClose(found, x, function, 3);
    }

    private static void assertClose(double[] found, double[] x, DoubleUnaryOperator function, double ulps) {
        for (int i = 0; i < x.length; i++) {
            double expected = function.applyAsDouble(x[i]);
            double tolerance = Double.isFinite(expected) ? ulps * Math.ulp(expected) : 0;
            assertThat(found[i]).as("at %s", x[i]).isCloseTo(expected, within(tolerance));
        }
    }

    @Test
    void aSumOfLogsKeepsItsDigitsFromTinyTermsToOnesWhoseProductOverflows() {
        for (double size : new double[] {1e-200, 1e-12, 1e-3, 1, 30, 1e3, 1e250}) {
            double[] x = values(() -> size * random.nextDouble());
            double expected = Arrays.stream(x, 0, 509).map(Math::log1p).sum();
            double[] lanes = new double[8];
            BlockReductions.compound(lanes, x, 0, 509);
            assertThat(BlockReductions.totalLog1p(lanes, x, 0, 509)).isCloseTo(expected, within(1e-14 * expected));
        }
    }
}
