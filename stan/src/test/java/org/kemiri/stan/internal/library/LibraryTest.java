package org.kemiri.stan.internal.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.KemiriException;
import org.kemiri.ModelException;
import org.kemiri.Posterior;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.model.builtin.Builtin;
import org.kemiri.internal.model.builtin.Library;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.tensor.Tensor;

class LibraryTest {
    private static final List<Type> TYPES = List.of(
            Type.INT,
            Type.REAL,
            Type.VECTOR,
            Type.MATRIX,
            Type.ROW_VECTOR,
            Type.INT.array(),
            Type.REAL.array(),
            Type.VECTOR.array(),
            Type.COMPLEX,
            Type.COMPLEX_VECTOR,
            Type.COMPLEX_MATRIX,
            Type.COMPLEX.array());

    @Test
    void everyOverloadEmitsAValueOfItsResultType() {
        for (String name : Library.INSTANCE.names()) {
            List<Builtin> overloads = overloads(name);
            assertThat(overloads).as(name).isNotEmpty();
            overloads.forEach(LibraryTest::emit);
        }
    }

    /** One list of arguments for each form that an error message shows, and each list that differs in one place. */
    private static List<Builtin> overloads(String name) {
        List<Builtin> found = new ArrayList<>();
        for (String form : Library.INSTANCE.describe(name)) {
            String parameters = form.substring(1, form.indexOf(") =>"));
            List<Type> example = parameters.isEmpty()
                    ? List.of()
                    : Arrays.stream(parameters.split(", "))
                            .map(LibraryTest::example)
                            .toList();
            assertThat(Library.INSTANCE.candidates(name, example))
                    .as(name + form)
                    .isNotEmpty();
            found.addAll(Library.INSTANCE.candidates(name, example));
            for (int i = 0; i < example.size(); i++) {
                for (Type type : TYPES) {
                    List<Type> changed = new ArrayList<>(example);
                    changed.set(i, type);
                    found.addAll(Library.INSTANCE.candidates(name, changed));
                }
            }
        }
        Set<String> seen = new HashSet<>();
        found.removeIf(overload -> !seen.add(overload.toString()));
        return found;
    }

    private static Type example(String parameter) {
        String first = parameter.replace("data ", "").split(" or ")[0];
        if (first.startsWith("array[")) {
            return example(first.substring(first.indexOf(' ') + 1)).array(first.split(",").length);
        }
        return switch (first) {
            case "int", "ints" -> Type.INT;
            case "vector", "vectors" -> Type.VECTOR;
            case "row_vector" -> Type.ROW_VECTOR;
            case "matrix" -> Type.MATRIX;
            case "complex", "complex_vector", "complex_row_vector", "complex_matrix" ->
                example(first.replace("complex_", "").replace("complex", "real"))
                        .asComplex();
            default -> Type.REAL;
        };
    }

    private static List<Type> parts(List<Type> types) {
        return types.stream()
                .flatMap(type -> Collections.nCopies(type.isComplex() ? 2 : 1, type.realPart()).stream())
                .toList();
    }

    private static void emit(Builtin overload) {
        Builder.procedure(builder -> {
            List<Tensor> arguments = new ArrayList<>();
            for (Type type : parts(overload.parameters())) {
                var element = type.isIntegral() ? org.kemiri.internal.ir.Type.INT : org.kemiri.internal.ir.Type.REAL;
                List<Node> sizes = Collections.nCopies(type.rank(), Node.of(3));
                arguments.add(Tensor.allocate(builder, "argument", element, sizes, 1));
            }
            List<Tensor> results =
                    overload.emit(builder, arguments, Collections.nCopies(arguments.size(), false), false);
            List<Type> expected =
                    parts(overload.result() instanceof Type.Tuple tuple ? tuple.slots() : List.of(overload.result()));
            assertThat(results).hasSameSizeAs(expected);
            for (int i = 0; i < results.size(); i++) {
                Tensor result = results.get(i).copy(builder);
                assertThat(result.rank())
                        .as("%s", overload)
                        .isEqualTo(expected.get(i).rank());
                assertThat(result.type() == org.kemiri.internal.ir.Type.INT)
                        .as("%s", overload)
                        .isEqualTo(expected.get(i).isIntegral());
            }
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "u * v",
                "u + r",
                "us + us",
                "u / v",
                "pow(u, r)",
                "sum(us)",
                "normal_lpdf(A | 0, 1)",
                "poisson_lpmf(1.0 | 2)",
                "append_array(xs, us)",
                "to_array_1d(a)",
                "to_int(a)",
                "max(1.5, 2)"
            })
    void refusesWhatStanRefuses(String expression) {
        assertThatThrownBy(() -> Expressions.posterior(expression)).isInstanceOf(ModelException.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        dae(a); no solver for differential-algebraic equations
        laplace_marginal(a); no embedded Laplace approximation
        """)
    void namesWhatItDoesNotSupport(String expression, String message) {
        assertThatThrownBy(() -> Expressions.posterior(expression)).hasMessageContainingAll("not supported", message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        u + w; add: the sizes must match, but are 3 and 4
        X .* Y; 4 x 3 and 3 x 4
        X * w; the columns on the left (3) must match the rows on the right (4)
        inverse(X); inverse: the matrix must be square, but is 4 x 3
        segment(w, 3, 3); segment: the range 3:5 is outside 1:4
        col(X, 4); col: index 4 is outside 1:3
        rep_vector(c, -1); a size must be at least 0, but is -1
        rep_matrix(c, 70000, 70000); past the limit
        to_matrix(w, 3, 2); rows times columns (6) must match the elements (4)
        append_row(X, Y); the first's columns (3) must match the second's (4)
        mean(head(w, 0)); mean: the number of elements must be at least 1
        multi_normal_lpdf(w | u, S); the size of the variate (4) must match the location's (3)
        multi_normal_lpdf(us | ps, S); the number of observations (2)
        csr_to_dense_matrix(2, 2, u, {1, 2, 3}, {1, 2, 4}); v[3] is 3, outside 1:2
        determinant(rep_vector(x, 65536) * rep_row_vector(x, 65536)); past the limit
        determinant(rep_matrix(x, 65536, 1) * rep_matrix(x, 1, 65536)); past the limit
        determinant(diag_matrix(rep_vector(x, 65536))); past the limit
        determinant(gp_exp_quad_cov(rep_array(x, 65536), 1, 1)); past the limit
        """)
    void aBadSizeEndsTheRun(String expression, String message) {
        assertThatThrownBy(() -> Expressions.posterior(expression).newDensity().evaluate(new double[1], new double[1]))
                .isInstanceOf(KemiriException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        cholesky_decompose(A); the matrix is not symmetric: element [2,1]
        cholesky_decompose(-S); the matrix is not positive definite
        log1m(1 + a); log1m: the argument must be at most 1
        log_mix(1 + a, 0, 0); log_mix: the argument must be from 0 to 1
        sort_asc(log(-pos)); sort_asc: element 1 is NaN
        categorical_lpmf(4 | theta); the category must be from 1 to 3, but is 4
        categorical_lpmf(1 | pos); probabilities is not a valid simplex
        ordered_logistic_lpmf({1, 0, 2} | u, cuts); the category must be from 1 to 4, but is 0
        ordered_logistic_lpmf(1 | c, reverse(cuts)); cut points is not a valid ordered
        dirichlet_lpdf(theta | -pos); concentration[1] must be positive
        multi_normal_cholesky_lpdf(u | v, S); the Cholesky factor is not a valid
        wishart_lpdf(S | 1.5, V); must be finite and above 2, but are 1.5
        lkj_corr_lpdf(S | 2); diagonal element 1 of a correlation matrix must be 1
        gp_exp_quad_cov(xs, a, -b); the length scale must be positive
        hypergeometric_pFq({a, b}, {p}, 2); the series does not converge
        """)
    void aBadValueRejectsThePoint(String expression, String message) {
        Posterior posterior = Expressions.posterior(expression);
        assertThat(posterior.newDensity().evaluate(new double[1], new double[1]))
                .isEqualTo(Double.NEGATIVE_INFINITY);
        assertThat(posterior.explain(new double[1]).orElseThrow()).contains(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        categorical_lpmf({1, 1} | [inv_logit(x), 0, inv_logit(-x)]'); 1
        multinomial_lpmf({2, 0, 0} | [inv_logit(x), 0, inv_logit(-x)]'); 1
        log_sum_exp({x, log_sum_exp(rep_vector(negative_infinity(), 2) + x)}); 1
        log_mix([x, 1 - x], [log(3), 0]); 2
        hmm_marginal([[x, 2 * x], [900, 900]], [[1, 0], [0, 1]], [1, 0]'); 3
        ordered_logistic_lpmf(2 | x + 1, [1, 2000]'); 0.5
        ordered_logistic_lpmf({1, 3} | [x + 900, 3 * x - 900]', [1, 2]'); 2
        sd([x, x]) + norm2([x, 0]) + x; 1
        sum(eigenvalues_sym(x * identity_matrix(3))); 3
        log_sum_exp([x, 3 * x]); 2
        multinomial_lpmf({300000, 100000} | [0.5 + x, 0.5 - x]') / 400000; 1
        dirichlet_lpdf([0.5 + x, 0.5 - x]' | [300000, 100000]') / 400000; 1
        """)
    void edgesKeepTheirDerivative(String expression, double expected) {
        double[] gradient = new double[1];
        assertThat(Expressions.posterior(expression).newDensity().evaluate(new double[1], gradient))
                .isFinite();
        assertThat(gradient[0]).isCloseTo(expected, within(1e-12));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "inverse(E)",
                "cholesky_decompose(E)",
                "eigenvectors_sym(E)",
                "svd_U(E)",
                "qr_Q(E)",
                "matrix_exp(E)",
                "generalized_inverse(E)",
                "E * E",
                "gp_exp_quad_cov(head(xs, 0), a, b)"
            })
    void emptyMatricesGiveEmptyResults(String expression) {
        double[] gradient = {1};
        Posterior posterior = Expressions.posterior(expression.replace("E", "rep_matrix(x, 0, 0)"));
        assertThat(posterior.newDensity().evaluate(new double[1], gradient)).isZero();
        assertThat(gradient[0]).isZero();
    }

    /** The values are from arithmetic to 60 digits. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        log_sum_exp([-50, x]); 1.9287498479639178e-22
        categorical_logit_lpmf(1 | [50, x, -3]'); -2.0247766485090045e-22
        dirichlet_lpdf([0.25, 0.75]' | [1.000001e12 + x, 3e12]'); 14.051707953354976
        multinomial_lpmf({500000000, 500000000} | [0.5 + 2 ^ -16 + x, 0.5 - 2 ^ -16 - x]'); -11.053085558892513
        """)
    void extremesKeepTheirDigits(String expression, double expected) {
        double value = Expressions.posterior(expression).newDensity().evaluate(new double[1], new double[1]);
        assertThat(value / expected).isCloseTo(1, within(1e-10));
    }

    /** The values are from closed forms, such as minus the sum of the other probabilities. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        log_softmax([50 + x, 0, -3]')[1]; 2.0247766485090045e-22
        softmax([0, -3, 50 + x]')[3]; 2.0247766485090045e-22
        categorical_logit_lpmf(2 | [0, 50 + x, -3]'); 2.0247766485090045e-22
        log_softmax(append_row(rep_vector(0, 40), 50 + x))[41]; 7.714999391855671e-21
        log_softmax([x, 0, 0, negative_infinity()]')[1]; 0.6666666666666666
        poisson_binomial_lcdf(1 | [1e-30, 0.5 + x]); -1e-30
        poisson_binomial_lccdf(399 | rep_vector(0.01 + x, 400)); 40000
        poisson_binomial_lpmf(2 | [0, 0.5 + x, 1]); 2
        """)
    void extremesKeepTheDigitsOfTheirDerivative(String expression, double expected) {
        double[] gradient = new double[1];
        Expressions.posterior(expression).newDensity().evaluate(new double[1], gradient);
        assertThat(gradient[0] / expected).isCloseTo(1, within(1e-10));
    }

    /** Each expression is 0, and so is its derivative. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "poisson_binomial_lpmf({0, 3, 7} | rep_vector(x, 7)) - binomial_lpmf({0, 3, 7} | 7, x)",
                "poisson_binomial_lcdf({0, 3, 7} | rep_array(x, 7)) - binomial_lcdf({0, 3, 7} | 7, x)",
                "poisson_binomial_lccdf(2 | rep_row_vector(x, 50)) - binomial_lccdf(2 | 50, x)",
                "poisson_binomial_cdf(1 | [x, 0.8]) - (1 - 0.8 * x)",
                "poisson_binomial_lpmf({1, 2} | {[x, 0.8], [0.5, x]}) - log((0.2 * x + 0.8 * (1 - x)) * 0.5 * x)",
                "softmax({[x, 1], [0, 2 * x]})[2, 2] + log_softmax([x, 1])[1] - inv_logit(2 * x) - log_inv_logit(x - 1)",
                "student_t_lcdf(student_t_qf(x, a, c, b) | a, c, b) - log(x)",
                "student_t_lcdf(student_t_qf(1e-200 * x, 2 + a, 0, 1) | 2 + a, 0, 1) - log(1e-200 * x)",
                "student_t_lccdf(student_t_qf([1 - x], 9e5 * a, 0, 1) | 9e5 * a, 0, 1) - log(x)",
                "student_t_lccdf(student_t_qf(1 - x, 1e5 * a, 0, 1) | 1e5 * a, 0, 1) - log(x)",
                "student_t_qf(x + 0.2, 1, 0, 1) - tan(pi() * (x - 0.3))",
                "student_t_qf(0.5 + 2 ^ -40, 1, 0, x) * 2 ^ 40 - pi() * x",
                "to_int({{{1.5, -2.5}}, {{3.5, 4.5}}})[2, 1, 2] - 4"
            })
    void agreesWithAnotherSpelling(String difference) {
        double[] gradient = new double[1];
        double value = Expressions.posterior(difference).newDensity().evaluate(new double[] {0.3}, gradient);
        assertThat(new double[] {value, gradient[0]}).containsExactly(new double[2], within(1e-11));
    }

    @Test
    void aJacobianFunctionAddsItsTermOnlyWhereJacobiansCount() {
        Posterior posterior = Expressions.program(
                "parameters { real x; } transformed parameters { real y = lower_bound_jacobian(x, 1); } model { target += y; }");
        double[] point = {2};
        assertThat(posterior.newDensity().evaluate(point, new double[1])).isCloseTo(Math.exp(2) + 3, within(1e-12));
        assertThat(posterior.withoutJacobian().newDensity().evaluate(point, new double[1]))
                .isCloseTo(Math.exp(2) + 1, within(1e-12));
    }
}
