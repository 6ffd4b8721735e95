package org.kemiri.stan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.Posterior;
import org.kemiri.Values;

/** Recursions over probabilities, where some underflow and later matter, and categories that are impossible. */
class FaintProbabilitiesTest {
    /** The forward algorithm in logs, and the log densities of two normal states at 0 and at {@code level}. */
    private static final String FUNCTIONS = """
            real in_logs(matrix w, matrix G, vector start) {
              vector[2] f = log(start) + w[:, 1];
              for (t in 2:cols(w)) f = [log_sum_exp(f + log(G[:, 1])), log_sum_exp(f + log(G[:, 2]))]' + w[:, t];
              return log_sum_exp(f);
            }
            matrix emit(row_vector y, real level) {
              return append_row(-0.5 * square(y / 0.1), -0.5 * square((y - level) / 0.1));
            }
            """;

    private static final String CHANGE_POINT = "emit([0, 0, 5, 0, 0, 0], 5), [[0.9, 0.1], [0, 1]], [1, 0]'";

    private static double[] generated(String declarations, SplittableRandom rng, int times) {
        Posterior posterior = Stan.parse("functions {" + FUNCTIONS + "} generated quantities {" + declarations + "}")
                .compile()
                .bind(Values.empty());
        var recorder = posterior.newRecorder();
        double[] row = new double[posterior.layout().width()];
        double[] means = new double[row.length];
        for (int draw = 0; draw < times; draw++) {
            recorder.record(new double[0], rng, row);
            for (int i = 0; i < row.length; i++) {
                means[i] += row[i] / times;
            }
        }
        return means;
    }

    @Test
    void anOutlierDoesNotEndAStateForGood() {
        Formula.of(FUNCTIONS, "hmm_marginal(emit([0, 0, 5, 0, 0, 0], 5), [[p, 1 - p], [0, 1]], [1, 0]')")
                .has(0.9, -1250 + 5 * Math.log(0.9), 5 / 0.9, 1e-12);
        String both = "row_vector[6] first = hmm_hidden_state_prob(@)[1]; array[6] int path = hmm_latent_rng(@);";
        for (double mean : generated(both.replace("@", CHANGE_POINT), new SplittableRandom(1), 50)) {
            assertThat(mean).isCloseTo(1, within(1e-12));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "emit([0, 0, 5, 0, 0, 0], p), [[0.9, 0.1], [0, 1]], [1, 0]'",
                "emit(append_col(rep_row_vector(p, 1000), rep_row_vector(0, 1500)) / 25, p / 25), identity_matrix(2), [0.5, 0.5]'",
                "emit([5, 0, 0], p), [[1 - 1e-300, 1e-300], [1e-310, 1]], [0.5, 0.5]'",
                "emit([3.6, 0, 5], p), [[0.5, 0.5], [0.5, 0.5]], [1, 1e-320]'",
                "emit([5, 5, 5, 5, 0.1], p) + p, [[1, 0], [0.5, 0.5]], [1, 0]'",
                "emit([0, 0, 5, 0, 5, 4], p), [[0, 1], [1, 0]], [0.5, 0.5]'",
                "emit([0, 5.1, 5, 0], p), [[0.9, 0.1], [0.2, 0.8]], [1, 0]'",
                "emit([0, 0.1, 0.2, 0], p / 25), [[0.9, 0.1], [0, 1]], [1, 0]'"
            })
    void theMarginalMatchesARecursionInLogs(String arguments) {
        Formula.of(FUNCTIONS, "hmm_marginal(" + arguments + ") + p")
                .matches(Formula.of(FUNCTIONS, "in_logs(" + arguments + ") + p"), 5, 1e-9);
    }

    /** Each bound is 4.5 standard errors, so a right draw fails once in 100,000 runs. */
    @Test
    void twoPathsThatEachUnderflowShareThePosterior() {
        String arguments = "emit([0, 5], 5), identity_matrix(2), [0.25, 0.75]'";
        double[] means = generated(
                "real second = hmm_hidden_state_prob(@)[2, 1]; int state = hmm_latent_rng(@)[1];"
                        .replace("@", arguments),
                new SplittableRandom(1),
                4000);
        assertThat(means[0]).isCloseTo(0.75, within(1e-10));
        assertThat(means[1]).isCloseTo(1.75, within(0.031));
    }

    @Test
    void aPoissonBinomialKeepsMassesThatUnderflow() {
        Formula.of("", "poisson_binomial_lpmf(1900 | rep_vector(p, 2000))")
                .matches(Formula.of("", "binomial_lpmf(1900 | 2000, p)"), 0.01, 1e-10);
    }

    /** The bounds are again 4.5 standard errors. */
    @Test
    void aCategoryWithALogitOfMinusInfinityIsNeverDrawn() {
        double[] means = generated("""
                int k = categorical_logit_rng(log([0, 0.5, 0.5]'));
                int never = categorical_logit_rng(log([0, 0.5, 0, 0.5, 0]')) % 2;
                array[4] int n = multinomial_logit_rng(log([0, 0.5, 0.5, 0]'), 1);
                vector[2] chances = softmax(log([0, 2]'));
                """, new SplittableRandom(1), 4000);
        assertThat(means).containsExactly(new double[] {2.5, 0, 0, 0.5, 0.5, 0, 0, 1}, within(0.036));
        assertThat(new double[] {means[1], means[2], means[5], means[6]}).containsOnly(0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "categorical_logit_lpmf(2 | [negative_infinity(), p, 0]')",
                "categorical_logit_lpmf({1} | [p, negative_infinity(), 0]')",
                "multinomial_logit_lpmf({0, 1, 0} | [negative_infinity(), p, 0]')",
                "categorical_logit_glm_lpmf({2} | [[1.0]], log([0, 1, 1]'), [[0, p, 0]])",
                "log(softmax([negative_infinity(), p, 0]')[2])"
            })
    void anImpossibleCategoryLeavesTheOthersTheirMass(String expression) {
        Formula.of("", expression).matches(Formula.of("", "log_inv_logit(p)"), 0.3, 1e-12);
    }

    @Test
    void someCategoryMustBePossible() {
        Formula.of("", "categorical_logit_lpmf(1 | log([0, 0]') + p)").rejects(0, "every logit is minus infinity");
        Formula.of("", "categorical_logit_lpmf(1 | [p, positive_infinity()]')").rejects(0, "logits[2] must be finite");
    }
}
