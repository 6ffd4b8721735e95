package org.kemiri.internal.dist;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kemiri.internal.dist.Calls.Kind;
import org.kemiri.internal.dist.registry.Families;
import org.kemiri.internal.ir.Formula;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.tensor.Tensor;

/** Far tails, extreme shapes and both sides of each change of formula. src/test/python/families.py wrote the answers. */
class TailsTest {
    /** Enough copies to take the blocked SIMD path, with some left over. */
    private static final int COPIES = 131;

    @Test
    void scalarCallsMatchHighPrecisionValues() throws IOException {
        assertThat(mismatches(false)).isEmpty();
    }

    @Test
    void vectorisedCallsMatchThemToo() throws IOException {
        assertThat(mismatches(true)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "beta, DENSITY, 0 1 5, 0, 1.6094379124341003, -4",
        "beta, DENSITY, 1 5 1, 0, 1.6094379124341003, 4",
        "beta, UPPER, 0 1 5, 0, 0, -5",
        "beta, LOWER, 1 5 1, 0, 0, 5",
        "beta, LOWER, 1 5 2, 1, 0, 0",
        "chi_square, DENSITY, 0 2, 0, -0.6931471805599453, -0.5",
        "exponential, UPPER, 0 3, 0, 0, -3",
        "gamma, UPPER, 0 1 3, 0, 0, -3",
        "gamma, UPPER, 0 0.5 3, 1, 0, 0",
        "gamma, LOWER, Infinity 2 3, 2, 0, 0",
        "weibull, DENSITY, 0 1 2, 0, -0.6931471805599453, -0.5",
        "weibull, UPPER, 0 0.5 2, 1, 0, 0",
        "lognormal, UPPER, 0 1 2, 2, 0, 0",
        "pareto, UPPER, 2 2 3, 1, 0, 1.5",
        "normal, LOWER, Infinity 1 2, 2, 0, 0",
        "normal, UPPER, -Infinity 1 2, 2, 0, 0",
        "student_t, LOWER, 0 1 0 1, 0, -0.6931471805599453, 0.6366197723675814",
        "student_t, UPPER, 0 3 0 1, 1, -0.6931471805599453, 0",
        "cauchy, LOWER, 0 0 1, 0, -0.6931471805599453, 0.6366197723675814",
        "logistic, LOWER, 0 0 1, 0, -0.6931471805599453, 0.5",
        "logistic, DENSITY, 0 0 1, 0, -1.3862943611198906, 0",
        "double_exponential, LOWER, 0 0 1, 0, -0.6931471805599453, 1",
        "skew_normal, LOWER, 0 0 1 0, 3, -0.6931471805599453, -0.6366197723675814",
        "von_mises, DENSITY, 0 0 0, 2, -1.8378770664093453, 1",
        "bernoulli, DENSITY, 0 0, 1, 0, -1",
        "bernoulli, DENSITY, 1 1, 1, 0, 1",
        "binomial, DENSITY, 0 7 0, 2, 0, -7",
        "binomial, DENSITY, 7 7 1, 2, 0, 7",
        "binomial, LOWER, 0 7 0, 2, 0, -7",
        "binomial, UPPER, 6 7 1, 2, 0, 7",
        "poisson, DENSITY, 0 0, 1, 0, -1",
        "poisson, LOWER, 0 0, 1, 0, -1",
        "poisson_log, DENSITY, 0 -Infinity, 1, 0, 0",
        "bernoulli_logit, DENSITY, 1 Infinity, 1, 0, 0",
    })
    void edgesGiveTheirLimits(String family, Kind kind, String at, int position, double value, double slope) {
        Formula formula = Calls.of(family, kind);
        double[] point = Calls.numbers(at);
        assertThat(formula.value(point)).isCloseTo(value, within(1e-14));
        assertThat(formula.gradient(point)[position]).isCloseTo(slope, within(1e-14));
    }

    private List<String> mismatches(boolean vectorised) throws IOException {
        List<String> rows;
        try (var in = getClass().getResourceAsStream("families.csv")) {
            rows = new BufferedReader(new InputStreamReader(in, StandardCharsets.UTF_8))
                    .lines()
                    .toList();
        }
        assertThat(rows).hasSizeGreaterThan(1000);
        Map<String, Formula> formulas = new HashMap<>();
        List<String> wrong = new ArrayList<>();
        for (String row : rows) {
            String[] cells = row.split(",");
            Kind kind = Kind.valueOf(cells[1].toUpperCase(Locale.ROOT));
            if (vectorised && kind != Kind.DENSITY) {
                continue;
            }
            Formula formula = formulas.computeIfAbsent(
                    cells[0] + kind, key -> vectorised ? meanOfCopies(cells[0]) : Calls.of(cells[0], kind));
            double[] point = Calls.numbers(cells[2]);
            double[] expected = Calls.numbers(cells[3].replace("inf", "Infinity"));
            double[] gradient = formula.gradient(point);
            for (int i = 0; i < expected.length; i++) {
                double actual = i == 0 ? formula.value(point) : gradient[i - 1];
                double allowed = (i == 0 ? 1e-9 : 1e-6) * Math.abs(expected[i]) + 1e-300;
                if (Double.isFinite(expected[i]) && !(Math.abs(actual - expected[i]) <= allowed)) {
                    wrong.add("%s %s at %s, part %d: %s, not %s%n"
                            .formatted(cells[0], kind, cells[2], i, actual, expected[i]));
                }
            }
        }
        return wrong;
    }

    private static Formula meanOfCopies(String name) {
        Family family = Families.univariate(name);
        return new Formula(Calls.size(family), (builder, x) -> {
            List<Tensor> operands = new ArrayList<>();
            for (Node value : Calls.typed(family, x)) {
                operands.add(Tensor.of(value.type(), List.of(Node.of(COPIES)), (inner, at) -> value)
                        .stored(builder));
            }
            return Calls.emit(builder, family, Kind.DENSITY, operands).div(COPIES);
        });
    }
}
