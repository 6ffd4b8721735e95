package org.kemiri.stan.internal.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.kemiri.LogDensity;
import org.kemiri.Posterior;
import org.kemiri.Recorder;
import org.kemiri.Values;
import org.kemiri.internal.dist.Definition;
import org.kemiri.internal.dist.multivariate.Multivariate;
import org.kemiri.internal.dist.registry.Families;
import org.kemiri.stan.Stan;

/** What every multivariate family owes: its textbook density, its gradient, draws that follow it, and checks. */
class MultivariateContractTest {
    /** A call, with the variate first, and its log density from the textbook. */
    static final List<String> DENSITIES = """
        categorical(k, p); log(p[k])
        categorical_logit(k, m); log(exp(m[k]) / sum(exp(m)))
        ordered_logistic(ks, m, c); rated(inv_logit(c[1] - m), inv_logit(c[2] - m))
        ordered_probit(ks, m, c); rated(Phi(c[1] - m), Phi(c[2] - m))
        multinomial(n, p); log(15 * p[1] ^ 2 * p[3] ^ 4)
        multinomial_logit(n, m); log(15 * exp(2 * m[1] + 4 * m[3]) / sum(exp(m)) ^ 6)
        poisson_binomial(j, h); log(h[1] * h[2] + h[1] * h[3] + h[2] * h[3] - 3 * prod(h))
        dirichlet(p, w); sum((w - 1) .* log(p)) - log_beta(w)
        dirichlet_multinomial(n, w); log(15) + log_beta(w + to_vector(n)) - log_beta(w)
        multi_normal(u, m, S); gauss(u - m, S)
        multi_normal_cholesky(u, m, L); gauss(u - m, L * L')
        multi_normal_prec(u, m, S); gauss(u - m, inverse(S))
        multi_student_t(u, a, m, S); student(u - m, a, S)
        multi_student_t_cholesky(u, a, m, L); student(u - m, a, L * L')
        multi_gp(X, S, w); process(X, S, w)
        multi_gp_cholesky(X, L, w); process(X, L * L', w)
        gaussian_dlm_obs(Y, X, G, S, U, m, V); two_steps(Y, X', G, S, U, G * m, G * V * G' + U)
        lkj_corr(R, e); lkj(R, e)
        lkj_corr_cholesky(C, e); lkj(C * C', e) + log(C[2, 2])
        lkj_cov(S, m, w, e); lognormal_lpdf(sqrt(diagonal(S)) | m, w) + lkj(S ./ sqrt(diagonal(S) * diagonal(S)'), e)
        wishart(U, a, S); wish(U, a, S)
        wishart_cholesky(K, a, L); wish(K * K', a, L * L') + of_factor(K)
        inv_wishart(U, a, S); wish(inverse(U), a, inverse(S)) - 4 * log_determinant(U)
        inv_wishart_cholesky(K, a, L); wish(inverse(K * K'), a, inverse(L * L')) - 4 * log_determinant(K * K') + of_factor(K)
        normal_id_glm(u, X, x, m, e); normal_lpdf(u | x + X * m, e)
        bernoulli_logit_glm(b, X, x, m); bernoulli_lpmf(b | inv_logit(x + X * m))
        binomial_logit_glm(b, ks, X, x, m); binomial_lpmf(b | ks, inv_logit(x + X * m))
        poisson_log_glm(n, X, x, m); poisson_lpmf(n | exp(x + X * m))
        neg_binomial_2_log_glm(n, X, x, m, e); neg_binomial_2_lpmf(n | exp(x + X * m), e)
        categorical_logit_glm(ks, X, m, G); chosen(exp(rep_matrix(m', 3) + X * G))
        ordered_logistic_glm(ks, X, m, c); rated(inv_logit(c[1] - X * m), inv_logit(c[2] - X * m))
        """.lines().toList();

    /** A family with its arguments, and the type of a draw. */
    static final List<String> DRAWS = """
        categorical(p); int
        categorical_logit(m); int
        ordered_logistic(x, c); int
        ordered_probit(x, c); int
        multinomial(p); array[3] int
        multinomial_logit(m); array[3] int
        poisson_binomial(h); int
        dirichlet(w); vector[3]
        dirichlet_multinomial(w); array[3] int
        multi_normal(m, S); vector[3]
        multi_normal_cholesky(m, L); vector[3]
        multi_normal_prec(m, S); vector[3]
        multi_student_t(a, m, S); vector[3]
        multi_student_t_cholesky(a, m, L); vector[3]
        lkj_corr(e); matrix[3, 3]
        lkj_corr_cholesky(e); matrix[3, 3]
        wishart(a, S); matrix[3, 3]
        wishart_cholesky(a, L); matrix[3, 3]
        inv_wishart(a, S); matrix[3, 3]
        inv_wishart_cholesky(a, L); matrix[3, 3]
        bernoulli_logit_glm(X, u, m); array[3] int
        """.lines().toList();

    private static final String PREAMBLE = """
        functions {
          real log_beta(vector w) { return sum(lgamma(w)) - lgamma(sum(w)); }
          real rated(vector low, vector high) { return log(low[1] * (1 - high[2]) * (high[3] - low[3])); }
          real chosen(matrix odds) { return log(odds[1, 1] * odds[2, 3] * odds[3, 2] / prod(odds * ones_vector(3))); }
          real gauss(vector z, matrix S) { return -0.5 * (log_determinant(2 * pi() * S) + z' * inverse(S) * z); }
          real student(vector z, real a, matrix S) {
            return lgamma((a + 3) / 2) - lgamma(a / 2) - 0.5 * log_determinant(a * pi() * S)
                - (a + 3) / 2 * log1p(z' * inverse(S) * z / a);
          }
          real process(matrix X, matrix S, vector w) {
            return gauss(X[1]', S / w[1]) + gauss(X[2]', S / w[2]) + gauss(X[3]', S / w[3]);
          }
          real two_steps(matrix Y, matrix F, matrix G, matrix noise, matrix drift, vector m, matrix P) {
            matrix[3, 3] across = F * G * P * F';
            return gauss(to_vector(Y) - append_row(F * m, F * G * m), append_row(
                append_col(F * P * F' + noise, across'), append_col(across, F * (G * P * G' + drift) * F' + noise)));
          }
          real lkj(matrix R, real e) {
            return (e - 1) * log_determinant(R) - (6 * e - 1) * log(2) - 2 * lbeta(e + 0.5, e + 0.5) - lbeta(e, e);
          }
          real wish(matrix U, real a, matrix S) {
            return (a - 4) / 2 * log_determinant(U) - trace(inverse(S) * U) / 2 - a / 2 * log_determinant(2 * S)
                - 1.5 * log(pi()) - lgamma(a / 2) - lgamma((a - 1) / 2) - lgamma((a - 2) / 2);
          }
          real of_factor(matrix K) { return log(8 * K[1, 1] ^ 3 * K[2, 2] ^ 2 * K[3, 3]); }
        }
        transformed data {
          int j = 2, k = 3;
          array[3] int ks = {1, 3, 2}, n = {2, 0, 4}, b = {1, 0, 1};
        }
        """;

    /** The types of the real operands. The others are the integers above. */
    private static final Map<String, String> TYPES = types("""
        x: real
        e: real<lower=0>
        a: real<lower=3>
        m u: vector[3]
        w: vector<lower=0>[3]
        h: vector<lower=0, upper=1>[3]
        p: simplex[3]
        c: ordered[2]
        X G: matrix[3, 3]
        Y: matrix[3, 2]
        S U V: cov_matrix[3]
        L K: cholesky_factor_cov[3]
        R: corr_matrix[3]
        C: cholesky_factor_corr[3]
        """);

    /** In standard errors. Over the 42 bounded statistics, right draws exceed it about once in 3500 runs. */
    private static final double BOUND = 4.5;

    @Test
    void everyFamilyHasItsCases() {
        List<Definition> all = Families.names().stream()
                .map(Families::find)
                .filter(Multivariate.class::isInstance)
                .filter(family -> !family.name().equals("wiener")) // which has its own test
                .toList();
        assertThat(DENSITIES.stream().map(text -> Case.of(text).name))
                .containsExactlyInAnyOrderElementsOf(
                        all.stream().map(Definition::name).toList());
        assertThat(DRAWS.stream().map(text -> Case.of(text).name))
                .containsExactlyInAnyOrderElementsOf(all.stream()
                        .filter(family -> !family.draws().isEmpty())
                        .map(Definition::name)
                        .toList());
    }

    @ParameterizedTest
    @FieldSource("DENSITIES")
    void hasTheTextbookDensityAndItsGradient(String text) {
        Case given = Case.of(text);
        assertThat(distanceFromTextbook(given)).isLessThan(1e-9);

        Posterior posterior = given.adding(given.density(given.operands));
        LogDensity density = posterior.newDensity();
        double[] point = point(posterior);
        double[] gradient = new double[point.length];
        density.evaluate(point, gradient);
        for (int i = 0; i < point.length; i++) {
            double slope = (moved(density, point, i, 1e-5) - moved(density, point, i, -1e-5)) / 2e-5;
            assertThat(gradient[i]).isCloseTo(slope, within(1e-6 * (1 + Math.abs(slope))));
        }
    }

    @Test
    void aCholeskyFormWithoutItsJacobianIsCaught() {
        assertThat(distanceFromTextbook(Case.of("lkj_corr_cholesky(C, e); lkj(C * C', e)")))
                .isGreaterThan(1e-3);
    }

    @ParameterizedTest
    @FieldSource("DENSITIES")
    void refusesNaNAndSizesThatDisagree(String text) {
        Case given = Case.of(text);
        for (int i = 0; i < given.operands.size(); i++) {
            String operand = given.operands.get(i);
            List<String> spoilt = new ArrayList<>();
            if (TYPES.containsKey(operand)) {
                spoilt.add("not_a_number() * " + operand);
            }
            if (!List.of("j", "k", "x", "e", "a").contains(operand)) {
                spoilt.add(operand + "[1:1]");
            }
            for (String bad : spoilt) {
                List<String> operands = new ArrayList<>(given.operands);
                operands.set(i, bad);
                Posterior posterior = given.adding(given.density(operands));
                String failure = posterior.explain(point(posterior)).orElse("");
                // What comes before the position only quotes the call.
                assertThat(failure.replaceFirst("(?s).*?model.stan:\\d+\\): ", ""))
                        .as(given.density(operands))
                        .contains(given.name.replaceFirst("(_id)?_glm", ""));
            }
        }
    }

    @ParameterizedTest
    @FieldSource("DRAWS")
    void drawsFollowTheDensity(String text) {
        Case given = Case.of(text);
        Definition family = Families.find(given.name);
        String arguments = (family.drawTakesOrder() ? "3, " : "")
                + given.operands.stream().map(operand -> operand + "#").collect(Collectors.joining(", "))
                + (family.drawTakesTotal() ? ", 4" : "");
        assertThat(standardErrors(given, given.name + "_rng(" + arguments + ")"))
                .isLessThan(BOUND);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        multi_normal(m, S); vector[3]    | multi_normal_rng(m#, 1.5 * S#)
        dirichlet(w); vector[3]          | dirichlet_rng(1.5 * w#)
        wishart(a, S); matrix[3, 3]      | wishart_rng(a# + 1, S#)
        ordered_logistic(x, c); int      | ordered_probit_rng(x#, c#)
        """)
    void drawsFromANearbyDistributionAreCaught(String text, String draw) {
        assertThat(standardErrors(Case.of(text), draw)).isGreaterThan(BOUND);
    }

    private static double distanceFromTextbook(Case given) {
        Posterior difference = given.adding(given.density(given.operands) + " - (" + given.rest + ")");
        return Math.abs(moved(difference.withoutJacobian().newDensity(), point(difference), 0, 0));
    }

    /**
     * For densities p0 and p1 at two sets of arguments, and w = p1 / (p0 + p1), the mean of w g under p0 is that of
     * (1 - w) g under p1, for any g. With g = 1 this sees a shift or a wrong normaliser, and with 2w - 1 a wrong spread.
     *
     * @param draw in which # stands for the set's number
     */
    private static double standardErrors(Case given, String draw) {
        StringBuilder body = new StringBuilder();
        for (String set : List.of("0", "1")) {
            body.append("%s y# = %s; real w_# = inv_logit(%s - %s);"
                    .formatted(given.rest, draw, given.densityOf("y#", "1"), given.densityOf("y#", "0"))
                    .replace("#", set));
        }
        Posterior posterior = bind("""
            parameters { %s %s }
            generated quantities {
              vector[2] errors;
              { %s errors = w_0 * [1, 2 * w_0 - 1]' - (1 - w_1) * [1, 2 * w_1 - 1]'; }
            }""".formatted(given.declarations("0"), given.declarations("1"), body));
        Recorder recorder = posterior.newRecorder();
        double[] point = point(posterior);
        double[] row = new double[posterior.layout().width()];
        var random = new SplittableRandom(1);
        double[] sums = new double[2];
        double[] squares = new double[2];
        for (int i = 0; i < 20_000; i++) {
            recorder.record(point, random, row);
            for (int g = 0; g < 2; g++) {
                double error = row[row.length - 2 + g];
                sums[g] += error;
                squares[g] += error * error;
            }
        }
        return Math.max(Math.abs(sums[0]) / Math.sqrt(squares[0]), Math.abs(sums[1]) / Math.sqrt(squares[1]));
    }

    private static double[] point(Posterior posterior) {
        return new Random(1).doubles(posterior.dimension(), -0.7, 0.7).toArray();
    }

    private static double moved(LogDensity density, double[] point, int coordinate, double step) {
        double[] moved = point.clone();
        moved[coordinate] += step;
        return density.evaluate(moved, new double[point.length]);
    }

    private static Posterior bind(String blocks) {
        return Stan.parse(PREAMBLE + blocks).compile().bind(Values.empty());
    }

    private static Map<String, String> types(String table) {
        Map<String, String> types = new HashMap<>();
        table.lines().map(line -> line.split(": ")).forEach(line -> {
            for (String name : line[0].split(" ")) {
                types.put(name, line[1]);
            }
        });
        return types;
    }

    /** @param rest what follows the call */
    private record Case(String name, List<String> operands, String rest) {
        static Case of(String text) {
            String[] parts = text.split("\\(|\\); ", 3);
            return new Case(parts[0], List.of(parts[1].split(", ")), parts[2]);
        }

        String density(List<String> values) {
            return name + (Families.find(name).isDiscrete() ? "_lpmf(" : "_lpdf(") + values.get(0) + " | "
                    + String.join(", ", values.subList(1, values.size())) + ")";
        }

        String densityOf(String variate, String set) {
            List<String> values = new ArrayList<>(List.of(variate));
            operands.forEach(operand -> values.add(operand + set));
            return density(values);
        }

        String declarations(String set) {
            return operands.stream()
                    .filter(TYPES::containsKey)
                    .map(operand -> TYPES.get(operand) + " " + operand + set + ";")
                    .collect(Collectors.joining(" "));
        }

        Posterior adding(String term) {
            return bind("parameters { " + declarations("") + " }\nmodel { target += " + term + "; }");
        }
    }
}
