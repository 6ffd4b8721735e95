package org.kemiri.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kemiri.ModelException;
import org.kemiri.NdArray;
import org.kemiri.Values;
import org.kemiri.sampler.Draws;
import org.kemiri.sampler.FittedModel;
import org.kemiri.stan.Stan;

/** The scores that follow from a Stan model's own statements equal a log_lik written by hand. */
class PointwiseTest {
    private static final Values DATA = Values.empty()
            .with("N", 3)
            .with("X", NdArray.of(new double[][] {{1, 2}, {-1, 0.5}, {0.3, 0.1}}))
            .with("Y", NdArray.of(new double[][] {{0.2, 1}, {-1, 0.7}, {2, 0.1}}))
            .with("y", new double[] {0.5, 1.5, 0.25})
            .with("k", new int[] {0, 1, 1});

    private static FittedModel fit(String model, String generated) {
        return FixedDraws.scattered(
                Stan.parse("""
                functions {
                  real part_lpmf(array[] int seq, int start, int end, vector y, real s) {
                    real ptarget = 0;
                    ptarget += normal_lupdf(y[start:end] | 0, s);
                    return ptarget;
                  }
                  real own_lpdf(real y, real s) { return -abs(y) / s - log(2 * s); }
                  void all_lp(vector y, real s) { y ~ normal(1, s); }
                }
                data { int N; matrix[N, 2] X; array[N] vector[2] Y; vector[N] y; array[N] int k; }
                parameters { vector[2] b; real<lower=0> s; real<lower=0, upper=1> w; vector[N] z; }
                transformed parameters { real lprior = normal_lpdf(b | 0, 1) + normal_lpdf(s | 0, 1) - normal_lccdf(0 | 0, 1); }
                model { target += lprior; z ~ normal(0, s); %s }
                generated quantities { %s }
                """.formatted(model, generated)).compile().bind(DATA), 2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '"', textBlock = """
            y ~ normal(X * b + z, s); @ normal_lpdf(y[n] | X[n] * b + z[n], s)
            target += normal_id_glm_lupdf(y | X, w, b, s); @ normal_lpdf(y[n] | w + X[n] * b, s)
            k ~ bernoulli_logit_glm(X, w, b); @ bernoulli_logit_lpmf(k[n] | w + X[n] * b)
            y ~ normal(z, s) T[0, ]; @ normal_lpdf(y[n] | z[n], s) - normal_lccdf(0 | z[n], s)
            for (n in 1:N) target += normal_lpdf(y[n] | w, s) - normal_lccdf(0 | w, s); @ normal_lpdf(y[n] | w, s) - normal_lccdf(0 | w, s)
            y ~ normal(w, s); target += -N * normal_lccdf(0 | w, s); @ normal_lpdf(y[n] | w, s) - normal_lccdf(0 | w, s)
            for (n in 1:N) if (k[n]) y[n] ~ exponential(s); else target += exponential_lccdf(y[n] | s); @ k[n] * log(s) - s * y[n]
            y[1:2] ~ exponential(s); target += exponential_lccdf(y[3:3] | s); @ (n < 3) * log(s) - s * y[n]
            for (n in 1:N) target += X[n, 1] * normal_lupdf(y[n] | 0, s); @ X[n, 1] * normal_lpdf(y[n] | 0, s)
            for (n in 1:N) { vector[2] p = log([w, 1 - w]'); for (j in 1:2) p[j] += normal_lpdf(y[n] | b[j], s); target += log_sum_exp(p); } @ log_mix(w, normal_lpdf(y[n] | b[1], s), normal_lpdf(y[n] | b[2], s))
            for (n in 1:N) if (k[n] == 0) 1 ~ bernoulli(w); else { 0 ~ bernoulli(w); k[n] ~ poisson(s) T[1, ]; } @ k[n] == 0 ? log(w) : log1m(w) + poisson_lpmf(k[n] | s) - log1m_exp(-s)
            Y ~ multi_normal(b, diag_matrix([s, w]')); @ normal_lpdf(Y[n] | b, sqrt([s, w]))
            y[1] ~ normal(0, 1); y[2:N] - w * y[1:N - 1] ~ normal(0, s); @ n == 1 ? normal_lpdf(y[1] | 0, 1) : normal_lpdf(y[n] | w * y[n - 1], s)
            target += reduce_sum(part_lupmf, k, 1, y, s); @ normal_lpdf(y[n] | 0, s)
            for (n in 1:N) y[n] ~ own(s); @ double_exponential_lpdf(y[n] | 0, s)
            all_lp(y, s); @ normal_lpdf(y[n] | 1, s)
            """)
    void scoresEqualThoseWrittenByHand(String model, String logLik) {
        Draws derived = fit(model, "").logLikelihood().draws();
        Draws byHand = fit(model, "vector[N] log_lik; for (n in 1:N) log_lik[n] = " + logLik + ";")
                .logLikelihood()
                .draws();
        assertThat(derived.layout().width()).isEqualTo(3);
        for (int n = 0; n < 3; n++) {
            assertThat(derived.column(n).toArray())
                    .containsExactly(byHand.column(n).toArray(), within(1e-12));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '"', textBlock = """
            y ~ normal(w, s); target += -N * normal_lccdf(0 | w, 1); @ does not belong to one observation
            real l = normal_lpdf(y[2] | 0, s); target += log_mix(w, normal_lpdf(y[1] | 0, s), l); @ does not belong to one observation
            log(y) ~ normal(w, s); @ does not belong to one observation
            for (n in 1:N) log(y[n]) ~ normal(w, s); @ this is the density of log(y[n])
            y / 10 ~ normal(w, s); @ this is the density of y / 10
            for (n in 1:N) { y[n] ~ normal(z[n], 1); target += -abs(z[n]); } @ does not belong to one observation
            """)
    void whatCannotBeSplitIsRefused(String model, String reason) {
        assertThatThrownBy(fit(model, "")::loo)
                .isInstanceOf(ModelException.class)
                .hasMessageContaining(reason)
                .hasMessageContaining("log_lik");
    }
}
