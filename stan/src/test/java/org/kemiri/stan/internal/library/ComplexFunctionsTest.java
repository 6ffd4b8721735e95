package org.kemiri.stan.internal.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.LogDensity;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.stan.Stan;

/** The hard places of complex functions. Their ordinary values are in {@code values.txt}. */
class ComplexFunctionsTest {
    private static final Map<String, Program> PROGRAMS = new HashMap<>();

    /** Each part of a value keeps its own digits, and a derivative keeps those of its modulus. */
    @ParameterizedTest
    @CsvFileSource(resources = "complex.csv")
    void farValuesAndBranchCutsKeepTheirDigits(
            String expression, double x, double y, double re, double im, double slopeRe, double slopeIm) {
        Program program = PROGRAMS.computeIfAbsent(
                expression, text -> Stan.parse("""
                data { int part; } parameters { complex z; }
                model { complex w = %s; target += part ? get_imag(w) : get_real(w); }""".formatted(text)).compile());
        for (int part = 0; part < 2; part++) {
            double[] gradient = new double[2];
            double value = program.bind(Values.empty().with("part", part))
                    .newDensity()
                    .evaluate(new double[] {x, y}, gradient);
            double expected = part == 0 ? re : im;
            double[] slopes = part == 0 ? new double[] {slopeRe, -slopeIm} : new double[] {slopeIm, slopeRe};
            // The logarithm of a modulus that rounds to 1 is accurate only beside 1.
            double floor = x == 0.6 ? 1e-15 : 1e-300;
            assertThat(value).isCloseTo(expected, within(1e-13 * Math.abs(expected) + floor));
            assertThat(gradient).containsExactly(slopes, within(1e-13 * Math.hypot(slopeRe, slopeIm) + 1e-300));
        }
    }

    /** Radix 2, odd radices, both together, and the convolution for a large prime factor. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 8, 45, 84, 97, 101, 206})
    void theFastTransformIsTheSumThatDefinesIt(int length) {
        assertVanishes("""
                complex_vector[n] z = to_complex(column(n, 1, x), column(n, 2, x));
                complex_vector[n] sums = zeros_vector(n);
                for (k in 1:n) for (j in 1:n) sums[k] += z[j] * polar(1, -2 * pi() * ((j - 1) * (k - 1) % n) / n);
                target += gap(fft(z), sums) + gap(inv_fft(sums), z);""", length);
    }

    /** Ties, a defective matrix, a cycle that stalls plain shifts, low rank, and sizes whose squares overflow. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "to_complex(dense(n, n, 1, x), dense(n, n, 2, x))",
                "dense(n, n, 1, x)",
                "(1 + 2i) * identity_matrix(n)",
                "append_col(identity_matrix(n)[:, 2:n], one_hot_vector(n, 1))",
                "append_col(zeros_vector(n), identity_matrix(n)[:, 1:n - 1])",
                "rep_matrix(1 - 2i, n, n)",
                "rep_matrix(0, n, n)"
            })
    void factorsGiveTheMatrixBack(String matrix) {
        assertVanishes("""
                complex_matrix[n, n] m = %s;
                complex_matrix[n, n] h = m + adjoint(m);
                matrix[n, n] one = identity_matrix(n);
                complex_matrix[n, n] left, right;
                complex_vector[n] values;
                vector[n] sizes;
                (left, right) = complex_schur_decompose(m);
                target += gap(left * right * adjoint(left), m) + gap(left * adjoint(left), one) + abs(right[n, 1]);
                (left, values) = eigendecompose(m);
                target += gap(m * left, diag_post_multiply(left, values)) + gap(columns_dot_self(left)', diagonal(one));
                (left, values) = eigendecompose_sym(h);
                target += gap(composed(left, values, left), h) + gap(left * adjoint(left), one);
                (left, sizes, right) = svd(1e200 * m);
                target += gap(composed(left, sizes / 1e200, right), m) + gap(left * adjoint(left), one);
                target += gap(right * adjoint(right), one) + gap(sizes, sort_desc(sizes));""".formatted(matrix), 6);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        eigenvalues([[1, 0, 0], [0, x, -2], [0, 2, x]]); [x + 2i, x - 2i, 1]'
        eigenvalues([[x + 3i, 1], [0, -2]]); [-2, x + 3i]'
        eigenvectors([[2, -1], [x - 1, 2]])[1, :]'; rep_vector(inv_sqrt(2 - x), 2)
        eigenvalues_sym([[x, 2i], [-2i, x]]); [x - 2, x + 2]'
        svd_U([[x * 1i, 0, 0], [0, -2, 0]])[:, 2]; [1, 0]'
        [abs(to_complex(0 * x)), abs(3e200 * x + 4e200i * x) / 1e200]'; [0, 5 * x]'
        [to_complex(0 * x) ^ 2.5, to_complex(0 * x) ^ 0, to_complex(x - 0.3) ^ 2]'; [0, 1, square(x - 0.3)]'
        [sqrt(to_complex(-4)), sqrt(conj(-4)), x]'; [2i, -2i, x]'
        """)
    void ordersAndEdgesAreAsDocumented(String expression, String expected) {
        double[] gradient = new double[1];
        double value = Expressions.posterior("weigh(0i + " + expression + ") - weigh(0i + " + expected + ")")
                .newDensity()
                .evaluate(new double[] {Expressions.POINT}, gradient);
        assertThat(new double[] {value, gradient[0]}).containsExactly(new double[2], within(1e-12));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        eigenvalues(A / 0); the matrix must be finite
        eigenvalues_sym(ZA); the real part is not symmetric
        """)
    void aBadMatrixRejectsThePoint(String expression, String message) {
        assertThat(Expressions.posterior(expression).explain(new double[1]).orElseThrow())
                .contains(message);
    }

    private static void assertVanishes(String statements, int n) {
        LogDensity density = Expressions.program("parameters { real x; } model { int n = " + n + ";" + statements + "}")
                .interpreted()
                .newDensity();
        assertThat(density.evaluate(new double[] {Expressions.POINT}, new double[1]))
                .isCloseTo(0, within(1e-12 * (1 + n)));
    }
}
