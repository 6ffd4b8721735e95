package org.kemiri.io;

import java.util.List;
import java.util.function.Consumer;
import org.kemiri.Continuous;
import org.kemiri.Dim;
import org.kemiri.Discrete;
import org.kemiri.Mat;
import org.kemiri.Model;
import org.kemiri.Program;
import org.kemiri.Real;
import org.kemiri.Vec;
import org.kemiri.stan.Stan;

/** One model in Java and in Stan. All have the same data and first parameters, and observe {@code y}. */
record Twin(Consumer<Twin.Java> declare, String outcome, String parameters, String statements) {
    private static final String REALS = "vector[N] y;";
    private static final String COUNTS = "array[N] int y;";
    private static final String COMPONENTS = "simplex[3] p; ordered[3] m;";
    private static final String COMPONENT_PRIORS = "p ~ dirichlet([2, 4, 8]'); m ~ normal(0, 3); ";

    Program java() {
        return new Java(declare).compile();
    }

    Program stan() {
        return Stan.parse("""
                functions {
                  real zip_lpmf(int y, real eta, real zi) {
                    if (y == 0) {
                      return log_sum_exp(bernoulli_lpmf(1 | zi), bernoulli_lpmf(0 | zi) + poisson_log_lpmf(0 | eta));
                    } else {
                      return bernoulli_lpmf(0 | zi) + poisson_log_lpmf(y | eta);
                    }
                  }
                  real mix_lpdf(real y, vector p, vector m, real s) {
                    int K = size(p);
                    vector[K] terms;
                    for (k in 1:K) terms[k] = log(p[k]) + normal_lpdf(y | m[k], s);
                    return log_sum_exp(terms);
                  }
                  void likelihood_lp(vector y, vector mu, real s) { y ~ normal(mu, s); }
                }
                data { int N; vector[N] x; vector[N] limit; %s }
                parameters { real a; real<lower=0> s; real<lower=0, upper=1> w; %s }
                model {
                  vector[N] mu = a + x;
                  a ~ normal(0, 0.5); s ~ lognormal(0, 0.2); w ~ beta(3, 9);
                  %s
                }
                """.formatted(outcome, parameters, statements)).compile();
    }

    /** The same, with a change to the Stan program. */
    Twin with(String right, String wrong) {
        return new Twin(declare, outcome, parameters, statements.replace(right, wrong));
    }

    @Override
    public String toString() {
        return statements;
    }

    private static Twin rows(Consumer<Java> declare, String outcome, String statement) {
        return new Twin(declare, outcome, "", "for (n in 1:N) " + statement);
    }

    private static Twin reals(Consumer<Java> declare, String statements) {
        return new Twin(declare, REALS, "", statements);
    }

    private static Twin counts(Consumer<Java> declare, String statements) {
        return new Twin(declare, COUNTS, "", statements);
    }

    private static Twin mixed(String statement) {
        return new Twin(Java::threeNormals, REALS, COMPONENTS, COMPONENT_PRIORS + "for (n in 1:N) " + statement);
    }

    static final class Java extends Model {
        final Dim n = dim("N");
        final Vec x = data("x", n);
        final Vec limit = data("limit", n);
        final Real a = param("a", normal(0, 0.5));
        final Real s = param("s", lognormal(0, 0.2));
        final Real w = param("w", beta(3, 9));
        final Vec mu = x.plus(a);

        Java(Consumer<Java> declare) {
            declare.accept(this);
        }

        private void y(Continuous law) {
            observe("y", n, law);
        }

        private void y(Discrete law) {
            observe("y", n, law);
        }

        private Vec weights(Dim k) {
            return param("p", k, dirichlet(vector(k, constant(2), constant(4), constant(8))));
        }

        private void threeNormals() {
            Dim k = dim("K", 3);
            y(mixture(weights(k), normal(param("m", k, normal(0, 3).ordered()), s)));
        }

        static final Twin CENSORED = rows(
                m -> m.y(normal(m.mu, m.s).censoredAbove(m.limit)),
                REALS,
                "if (y[n] >= limit[n]) target += normal_lccdf(limit[n] | mu[n], s); else y[n] ~ normal(mu[n], s);");
        static final Twin INFLATED = rows(
                m -> m.y(poissonLog(m.mu).zeroInflated(m.w)),
                COUNTS,
                "if (y[n] == 0) target += log_sum_exp(log(w), log1m(w) + poisson_log_lpmf(0 | mu[n]));"
                        + " else target += log1m(w) + poisson_log_lpmf(y[n] | mu[n]);");
        static final Twin MIXED = mixed(
                "{ vector[3] t = log(p); for (k in 1:3) t[k] += normal_lpdf(y[n] | m[k], s); target += log_sum_exp(t); }");
        static final Twin TRUNCATED = rows(
                m -> m.y(normal(m.mu, m.s).above(0.5)),
                REALS,
                "target += normal_lpdf(y[n] | mu[n], s) - normal_lccdf(0.5 | mu[n], s);");

        static final Twin FLAGGED = rows(
                m -> m.y(normal(m.mu, m.s).censoredWhere(m.integers("flag", m.n))),
                "array[N] int flag; " + REALS,
                "if (flag[n]) target += normal_lccdf(y[n] | mu[n], s); else y[n] ~ normal(mu[n], s);");

        /** Its second {@code y} is to be missing. */
        static final Twin GAPPED = new Twin(
                m -> m.observe(
                        "z", m.n, normal(m.observe("y", m.n, normal(m.mu, m.s).allowMissing()), 1)),
                "vector[N] y; vector[N] z;",
                "real gap;",
                "vector[N] whole = y; whole[2] = gap; whole ~ normal(mu, s); z ~ normal(whole, 1);");

        static List<Twin> families() {
            return List.of(
                    reals(m -> m.y(normal(m.mu, m.s)), "likelihood_lp(y, mu, s);"),
                    reals(m -> m.y(studentT(4, m.mu, m.s)), "y ~ student_t(4, mu, s);"),
                    reals(m -> m.y(cauchy(m.mu, m.s)), "y ~ cauchy(mu, s);"),
                    reals(m -> m.y(logistic(m.mu, m.s)), "y ~ logistic(mu, s);"),
                    reals(m -> m.y(laplace(m.mu, m.s)), "y ~ double_exponential(mu, s);"),
                    reals(m -> m.y(halfNormal(m.s)), "y ~ normal(0, s) T[0, ];"),
                    reals(m -> m.y(halfCauchy(m.s)), "y ~ cauchy(0, s); target += -N * cauchy_lccdf(0 | 0, s);"),
                    reals(m -> m.y(lognormal(m.mu, m.s)), "y ~ lognormal(mu, s);"),
                    reals(m -> m.y(exponential(m.mu.exp())), "y ~ exponential(exp(mu));"),
                    reals(m -> m.y(gamma(m.s, m.mu.exp())), "y ~ gamma(s, exp(mu));"),
                    reals(m -> m.y(inverseGamma(m.s, m.mu.exp())), "y ~ inv_gamma(s, exp(mu));"),
                    reals(m -> m.y(weibull(m.s, m.mu.exp())), "y ~ weibull(s, exp(mu));"),
                    reals(m -> m.y(beta(m.s, m.mu.exp().plus(1))), "y ~ beta(s, exp(mu) + 1);"),
                    reals(m -> m.y(uniform(m.mu.minus(9), m.s.plus(9))), "y ~ uniform(mu - 9, s + 9);"),
                    counts(m -> m.y(bernoulli(m.w)), "y ~ bernoulli(w);"),
                    counts(m -> m.y(bernoulliLogit(m.mu)), "y ~ bernoulli_logit(mu);"),
                    counts(m -> m.y(binomial(7, m.w)), "y ~ binomial(7, w);"),
                    counts(m -> m.y(binomialLogit(7, m.mu)), "y ~ binomial_logit(7, mu);"),
                    counts(m -> m.y(poisson(m.s)), "y ~ poisson(s);"),
                    counts(m -> m.y(poissonLog(m.mu)), "y ~ poisson_log(mu);"),
                    counts(m -> m.y(negativeBinomial(m.mu.exp(), m.s)), "y ~ neg_binomial_2(exp(mu), s);"),
                    counts(m -> m.y(negativeBinomialLog(m.mu, m.s)), "y ~ neg_binomial_2_log(mu, s);"),
                    new Twin(
                            m -> m.y(orderedLogistic(
                                    m.mu,
                                    m.param("c", m.dim("K", 2), normal(0, 1).ordered()))),
                            COUNTS,
                            "ordered[2] c;",
                            "c ~ normal(0, 1); y ~ ordered_logistic(mu, c);"),
                    new Twin(
                            m -> m.observe("y", m.n, categorical(m.weights(m.dim("K", 3)))),
                            COUNTS,
                            "simplex[3] p;",
                            "p ~ dirichlet([2, 4, 8]'); y ~ categorical(p);"),
                    counts(
                            m -> m.observe("y", m.n, categoricalLogit(vector(m.dim("K", 3), m.a, m.s, m.w))),
                            "y ~ categorical_logit([a, s, w]');"),
                    new Twin(
                            m -> {
                                Dim k = m.dim("K", 2);
                                Mat r = m.param("R", k, k, lkj(2));
                                m.observe("y", m.n, k, multiNormal(vector(k, m.a, m.s), r));
                            },
                            "array[N] vector[2] y;",
                            "corr_matrix[2] R;",
                            "R ~ lkj_corr(2); y ~ multi_normal([a, s]', R);"),
                    new Twin(
                            m -> {
                                Dim k = m.dim("K", 2);
                                Mat l = m.param("L", k, k, lkjCholesky(2));
                                m.observe("y", m.n, k, multiNormalCholesky(vector(k, m.a, m.s), l));
                            },
                            "array[N] vector[2] y;",
                            "cholesky_factor_corr[2] L;",
                            "L ~ lkj_corr_cholesky(2); y ~ multi_normal_cholesky([a, s]', L);"));
        }

        static List<Twin> modifiers() {
            return List.of(
                    TRUNCATED,
                    reals(
                            m -> m.y(normal(m.mu, m.s).above(-1).below(1)),
                            "for (n in 1:N) { y[n] ~ normal(mu[n], s);"
                                    + " target += -log_diff_exp(normal_lcdf(1 | mu[n], s), normal_lcdf(-1 | mu[n], s)); }"),
                    counts(
                            m -> m.y(poisson(m.mu.exp()).above(1)),
                            "target += poisson_lpmf(y | exp(mu)) - poisson_lccdf(0 | exp(mu));"),
                    new Twin(
                            m -> m.y(normal(m.param("b", normal(m.a, m.s).above(0)), 1)),
                            REALS,
                            "real<lower=0> b;",
                            "target += normal_lpdf(b | a, s) - normal_lccdf(0 | a, s); y ~ normal(b, 1);"),
                    new Twin(
                            m -> m.y(normal(m.param("b", beta(2, 2).below(m.w)), 1)),
                            REALS,
                            "real<lower=0, upper=w> b;",
                            "b ~ beta(2, 2) T[, w]; y ~ normal(b, 1);"),
                    CENSORED,
                    rows(
                            m -> m.y(normal(m.mu, m.s).censoredBelow(-0.5).censoredAbove(m.limit)),
                            REALS,
                            "if (y[n] == -0.5) target += normal_lcdf(y[n] | mu[n], s);"
                                    + " else if (limit[n] > y[n]) target += normal_lpdf(y[n] | mu[n], s);"
                                    + " else target += normal_lccdf(y[n] | mu[n], s);"),
                    INFLATED,
                    INFLATED.with("log(w)", "bernoulli_lpmf(1 | w)").with("log1m(w)", "bernoulli_lpmf(0 | w)"),
                    rows(INFLATED.declare(), COUNTS, "target += zip_lpmf(y[n] | mu[n], w);"),
                    rows(
                            m -> m.y(mixture(m.w, normal(m.mu, m.s), cauchy(3, 1))),
                            REALS,
                            "target += log_mix(w, normal_lpdf(y[n] | mu[n], s), cauchy_lpdf(y[n] | 3, 1));"),
                    MIXED,
                    mixed("{ array[3] real t; t[1] = log(p[1]) + normal_lpdf(y[n] | m[1], s);"
                            + " t[2] = log(p[2]) + normal_lpdf(y[n] | m[2], s);"
                            + " t[3] = normal_lpdf(y[n] | m[3], s) + log(p[3]); target += log_sum_exp(t); }"),
                    mixed("target += log_mix(p, {normal_lpdf(y[n] | m[1], s), normal_lpdf(y[n] | m[2], s),"
                            + " normal_lpdf(y[n] | m[3], s)});"),
                    mixed("y[n] ~ mix(p, m, s);"),
                    new Twin(
                            m -> m.y(normal(m.param("b", normal(m.a, m.s).nonCentred()), 1)),
                            REALS,
                            "real<offset=a, multiplier=s> b;",
                            "b ~ normal(a, s); y ~ normal(b, 1);"),
                    new Twin(
                            m -> m.y(normal(
                                    m.mu, m.param("b", lognormal(m.a, m.s).nonCentred("z")))),
                            REALS,
                            "real z;",
                            "z ~ std_normal(); y ~ normal(mu, exp(a + s * z));"),
                    new Twin(
                            m -> {
                                Dim k = m.dim("K", 2);
                                Mat l = m.param("L", k, k, lkjCholesky(2));
                                m.y(normal(
                                        m.param(
                                                        "b",
                                                        k,
                                                        multiNormalCholesky(m.a, l)
                                                                .nonCentred("z"))
                                                .at(1),
                                        1));
                            },
                            REALS,
                            "cholesky_factor_corr[2] L; vector[2] z;",
                            "L ~ lkj_corr_cholesky(2); z ~ std_normal(); y ~ normal(a + L[2] * z, 1);"));
        }

        static List<Twin> series() {
            return List.of(
                    new Twin(
                            m -> m.y(normal(
                                    m.param(
                                            "b",
                                            m.n,
                                            markov(normal(m.a, 1), last -> normal(last, m.s))
                                                    .nonCentred("z")),
                                    1)),
                            REALS,
                            "vector[N] z;",
                            "z ~ std_normal(); y ~ normal(a + z[1] + s * (cumulative_sum(z) - z[1]), 1);"),
                    reals(
                            m -> m.y(markov(normal(m.a, 1), last -> normal(last.times(m.w), m.s))),
                            "y[1] ~ normal(a, 1); for (n in 2:N) y[n] ~ normal(w * y[n - 1], s);"),
                    reals(
                            m -> m.y(markov(
                                    mixture(0.5, normal(0, 1), normal(1, 1)),
                                    last -> mixture(m.w, normal(last, m.s), normal(3, 1)))),
                            "target += log_mix(0.5, normal_lpdf(y[1] | 0, 1), normal_lpdf(y[1] | 1, 1)); for (n in 2:N)"
                                    + " target += log_mix(w, normal_lpdf(y[n] | y[n - 1], s), normal_lpdf(y[n] | 3, 1));"),
                    reals(
                            m -> m.y(recurrence(
                                    m.s,
                                    v -> normal(m.a, v.sqrt()),
                                    (v, y) -> m.w.times(y.square().plus(v)).plus(1))),
                            "real v = s; for (n in 1:N) { y[n] ~ normal(a, sqrt(v)); v = w * (square(y[n]) + v) + 1; }"),
                    counts(
                            m -> m.y(countRecurrence(
                                    m.s,
                                    v -> poisson(v),
                                    (v, y) -> m.w.times(y.plus(v)).plus(1))),
                            "real v = s; for (n in 1:N) { y[n] ~ poisson(v); v = w * (y[n] + v) + 1; }"));
        }
    }
}
