package org.kemiri.stan.internal.library;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kemiri.Posterior;
import org.kemiri.Recorder;

/**
 * Each case gives a statistic of a draw y and its exact mean. The bound of 4.5 standard errors raises a false alarm in
 * about 1 run in 6000 over all the cases.
 */
class RandomDrawsTest {
    private static final int DRAWS = 4000;
    private static final double BOUND = 4.5;

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        int; categorical_rng(theta0); y; [1, 2, 3] * theta0
        int; categorical_rng([0, 0.4, 0, 0.6, 0]'); (y == 2) + 1000 * (y % 2); 0.4
        int; categorical_logit_rng(u0); y == 2; softmax(u0)[2]
        int; poisson_binomial_rng([0.1, 0.6, 1]); y * y; 0.09 + 0.24 + 1.7 * 1.7
        int; ordered_logistic_rng(1.5, cuts0); y <= 2; inv_logit(cuts0[2] - 1.5)
        int; ordered_probit_rng(1.5, cuts0); y <= 2; Phi(cuts0[2] - 1.5)
        array[3] int; multinomial_rng(theta0, 9); y[2] * y[3] + 1000 * (sum(y) - 9); 72 * theta0[2] * theta0[3]
        array[3] int; multinomial_logit_rng(u0, 9); y[1]; 9 * softmax(u0)[1]
        array[3] int; dirichlet_multinomial_rng([1, 2, 3]', 9); y[2] * y[3]; 72 * 6 / 42.0
        vector[3]; dirichlet_rng([0.5, 2, 3]'); log(y[1]); digamma(0.5) - digamma(5.5)
        vector[3]; dirichlet_rng([1e-5, 1e-5, 2e-5]'); y[3]; 0.5
        vector[3]; multi_normal_rng(u0, S0); quad_form(inverse(S0), y - u0); 3
        array[2] vector[3]; multi_normal_cholesky_rng(us0, L0); y[2, 2] * y[2, 3] + y[1, 1]; tcrossprod(L0)[2, 3] + us0[2, 2] * us0[2, 3] + us0[1, 1]
        vector[3]; multi_normal_prec_rng(u0, S0); quad_form(S0, y - u0); 3
        vector[3]; multi_student_t_rng(5, u0, S0); 1 / (1 + quad_form(inverse(S0), y - u0) / 5); 5.0 / 8
        array[2] vector[3]; multi_student_t_cholesky_rng(4, us0, L0); 1 / (1 + dot_self(L0 \\ (y[2] - us0[2])) / 4); 4.0 / 7
        matrix[4, 4]; lkj_corr_rng(4, 1.5); square(y[4, 3]); 1.0 / 6
        matrix[4, 4]; lkj_corr_cholesky_rng(4, 0.7); square(y[2, 1]); 1 / 4.4
        matrix[3, 3]; wishart_rng(3.5, S0); y[3, 2] + y[3, 3]; 3.5 * (S0[3, 2] + S0[3, 3])
        matrix[3, 3]; wishart_cholesky_rng(3.5, L0); square(y[3, 3] / L0[3, 3]); 1.5
        matrix[3, 3]; inv_wishart_rng(3.5, S0); (S0 / y)[1, 1] - 2 * (S0 / y)[3, 3]; -3.5
        matrix[3, 3]; inv_wishart_cholesky_rng(3.5, L0); square(L0[1, 1] / y[1, 1]); 1.5
        array[4] int; bernoulli_logit_glm_rng(X0, w0, u0); y[2]; inv_logit(w0[2] + X0[2] * u0)
        array[4] int; hmm_latent_rng(Y0, P0, theta0); y[2]; [1, 2, 3] * hmm_hidden_state_prob(Y0, P0, theta0)[:, 2]
        array[2] real; normal_rng([1, 5], 2); y[1] * y[2]; 5
        """)
    void drawsHaveTheirMoments(String type, String draw, String statistic, String mean) {
        assertThat(standardErrors(type, draw, statistic, mean)).isLessThan(BOUND);
    }

    @Test
    void aWrongShapeIsCaught() {
        assertThat(standardErrors("matrix[4, 4]", "lkj_corr_rng(4, 2)", "square(y[4, 3])", "1.0 / 6"))
                .isGreaterThan(BOUND);
    }

    private static double standardErrors(String type, String draw, String statistic, String mean) {
        Posterior program =
                Expressions.program("generated quantities { real error; { %s y = %s; error = (%s) - (%s); } }"
                        .formatted(type, draw, statistic, mean));
        Recorder recorder = program.newRecorder();
        var random = new SplittableRandom(1);
        double[] row = new double[1];
        double sum = 0;
        double squares = 0;
        for (int i = 0; i < DRAWS; i++) {
            recorder.record(new double[0], random, row);
            sum += row[0];
            squares += row[0] * row[0];
        }
        return Math.abs(sum) / Math.sqrt(squares - sum * sum / DRAWS);
    }
}
