package org.kemiri.benchmarks;

import org.jspecify.annotations.Nullable;

/** The workloads that are written in Stan. */
final class StanWorkloads {
    private static final String EPIDEMIC = """
            functions {
              vector rates(real t, vector y, real spread, real recovery) {
                return [-spread * y[1] * y[2], (spread * y[1] - recovery) * y[2]]';
              }
            }
            data { int N; vector[N] y; }
            parameters { real<lower=0> spread, recovery, sigma; }
            model {
              array[N] vector[2] state = ode_rk45(rates, [0.99, 0.01]', 0, linspaced_array(N, 1, N), 3 * spread, recovery);
              [spread, recovery, sigma] ~ lognormal(0, 1);
              y ~ normal(state[:, 2], sigma);
            }
            """;

    private static final String SHARES = """
            data { int N, K; matrix[N, K] x; vector[N] y; }
            parameters { vector[K] b; real<lower=0> precision; }
            model {
              vector[N] share = inv_logit(x * b);
              inv_logit(y) ~ beta(share * precision, (1 - share) * precision);
            }
            """;

    private static final String SHAPES = """
            data { int N, K; matrix[N, K] x; vector[N] y; }
            parameters { vector[K] b; real<lower=0> rate; }
            model { exp(y) ~ gamma(exp(3 + x * b), rate); }
            """;

    private static final String THRESHOLDS = """
            data { int N, K; matrix[N, K] x; array[N] int y; }
            parameters { vector[K] b; }
            model { y ~ bernoulli(Phi(x * b)); }
            """;

    private static final String CORRELATED_ROWS = """
            data { int N, K; array[N] vector[K] x; vector[N] y; }
            parameters { vector[K] b; cholesky_factor_cov[K] L; }
            model {
              array[N] vector[K] means;
              for (n in 1:N) means[n] = y[n] * b;
              x ~ multi_normal_cholesky(means, L);
            }
            """;

    private static final String CORRELATED_EFFECTS = """
            data { int N, K; matrix[N, K] x; array[N] int person; vector[N] y; }
            parameters { cholesky_factor_cov[K] L; matrix[K, max(person)] z; real<lower=0> sigma; }
            model {
              to_vector(z) ~ std_normal();
              y ~ normal(rows_dot_product(x, (L * z)'[person]), sigma);
            }
            """;

    private static final String CHANGE_POINTS = """
        data { int N, K; vector[N] y; }
        transformed data {
          matrix[N, K] after;
          for (n in 1:N) for (k in 1:K) after[n, k] = n * (K + 1) > k * N;
        }
        parameters { vector[K] level, spread; }
        model { y ~ normal(after * level, exp(after * spread)); }
        """;

    private static final String SPARSE = """
        data { int N, K; matrix[N, K] x; array[N] int y; }
        transformed data {
          matrix[N, K] kept = fdim(x, 1);
          int Z = size(csr_extract_v(kept));
          tuple(vector[Z], array[Z] int, array[N + 1] int) csr = csr_extract(kept);
        }
        parameters { vector[K] b; }
        model { y ~ bernoulli_logit(csr_matrix_times_vector(N, K, csr.1, csr.2, csr.3, b)); }
        """;

    private static final String RAGGED = """
        data { int N, K; matrix[N, K] x; array[N] int item; }
        parameters { vector[K] b; }
        model {
          vector[N] utility = x * b;
          int at = 1;
          for (j in 1:N %/% 8) {
            int offered = 2 + item[j] % 7;
            1 + item[j] % 2 ~ categorical(softmax(segment(utility, at, offered)));
            at += offered;
          }
        }
        """;

    private static final String HISTORIES = """
        data { int N, K; matrix[N, K] x; array[N] int item; }
        parameters { vector<lower=0, upper=1>[K] seen; }
        model {
          for (n in 1:N) for (k in 1 + item[n] % K:K) {
            if (x[n, k] < -1) continue;
            target += x[n, k] > 0 ? log(seen[k]) : log1m(seen[k]);
          }
        }
        """;

    private static final String SMALL_FACTORS = """
        data { int N, K; array[N] vector[K] x; array[N] int item; }
        parameters { real<lower=0> reach, noise; }
        model {
          for (n in 1:N) {
            int visits = K - item[n] % 6;
            matrix[visits, visits] V = add_diag(gp_exp_quad_cov(to_array_1d(head(x[n], visits)), 1, reach), noise);
            tail(x[n], visits) ~ multi_normal(zeros_vector(visits), V);
          }
        }
        """;

    private static final String PRODUCT_IN_LOOP = """
        data { int N, K; matrix[N, K] x; vector[N] y; }
        parameters { matrix[K, N] shock; }
        model {
          matrix[K, K] root = x[1:K];
          vector[K] level = zeros_vector(K);
          for (n in 1:N) {
            level += root * shock[:, n];
            y[n] ~ cauchy(level[1], 1);
          }
        }
        """;

    private static final String CONVOLUTION = """
        data { int N, K; vector[N] y; }
        parameters { simplex[K] weight; vector[N] growth; }
        model {
          vector[N] infected = ones_vector(N);
          for (n in K + 1:N) infected[n] = exp(growth[n]) * dot_product(infected[n - K:n - 1], weight);
          for (n in 1:N) y[n] ~ normal(dot_product(infected[max(1, n - K + 1):n], tail(weight, min(n, K))), 1);
        }
        """;

    private static final String FORWARD = """
        data { int N, K; vector[N] y; }
        parameters { array[K] simplex[K] from; vector[K] level; }
        model {
          vector[K] now = zeros_vector(K);
          for (n in 1:N) {
            vector[K] before = now;
            for (k in 1:K) now[k] = log_sum_exp(before + log(from[k])) + normal_lpdf(y[n] | level[k], 1);
          }
          target += log_sum_exp(now);
        }
        """;

    private static final String STAGES = """
        data { int N, K; matrix[N, K] x; vector[N] y; }
        transformed data { array[N] int last; for (n in 1:N) last[n] = 1 + (y[n] > -1) + (y[n] > 0) + (y[n] > 1); }
        parameters { vector[K] b; vector[4] hurdle; }
        model {
          vector[N] eta = x * b;
          for (n in 1:N) {
            int k = 1;
            while (k < last[n]) {
              target += log1m_inv_logit(hurdle[k] - eta[n]);
              k += 1;
            }
            target += log_inv_logit(hurdle[last[n]] - eta[n]);
          }
        }
        """;

    private StanWorkloads() {}

    /** Null for a workload that is written in Java. */
    static @Nullable String text(Workload workload) {
        return switch (workload) {
            case ODE -> EPIDEMIC;
            case STIRLING -> SHARES;
            case LOG_GAMMA -> SHAPES;
            case PROBIT -> THRESHOLDS;
            case CHANGE_POINTS -> CHANGE_POINTS;
            case SPARSE -> SPARSE;
            case RAGGED -> RAGGED;
            case HISTORIES -> HISTORIES;
            case SMALL_FACTORS -> SMALL_FACTORS;
            case PRODUCT_IN_LOOP -> PRODUCT_IN_LOOP;
            case CONVOLUTION -> CONVOLUTION;
            case FORWARD -> FORWARD;
            case STAGES -> STAGES;
            case SMALL_SOLVE, MANY_SOLVES -> CORRELATED_ROWS;
            case THIN_PRODUCT -> CORRELATED_EFFECTS;
            default -> null;
        };
    }
}
