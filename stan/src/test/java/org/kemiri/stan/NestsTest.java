package org.kemiri.stan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.LogDensity;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.Values;

/** Ragged loops, small matrices and recursions as production programs write them, against the interpreter. */
class NestsTest {
    private static final int GROUPS = 40;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "int at = 1; for (j in 1:J) { if (n[j] > 0) segment(y, at, n[j]) ~ multinomial(softmax(a * segment(x, at, n[j]))); at += n[j]; }",
                "for (j in 1:J) for (t in 2:n[j]) { if (y[j + t] == 0) continue; target += y[j] > 1 ? log(p[t]) : log1m(p[t]); }",
                "for (j in 1:J) { vector[n[j]] v; real r = 0; for (t in 1:n[j]) v[t] = exp(u[j] * p[t]); for (t in 1:n[j]) r += v[t] * a; target += -square(r); }",
                "for (j in 1:J) { real r = a; for (t in 3:n[j]) r = sin(r * u[t]); target += r; }",
                "for (j in 1:J) if (y[j] > 0) target += normal_lccdf(x[j] | u[j], s); else x[j] ~ student_t(s, u[j], 1);",
                "for (j in 1:J) (y[j] + 1) ~ categorical_logit(p * u[j]);",
                "vector[J] level = u; for (j in 1:J) { level = level + cov * (u * x[j]); target += -square(level[j]); }",
                "vector[J] level = u; for (j in 1:J) { level = cov * level / J; target += -square(level[j]); }",
                "for (j in 1:J) u * x[j] ~ multi_normal(rep_vector(a, J), add_diag(cov, s));",
                "for (j in 1:J) { matrix[3, 3] V = add_diag(cov[1:3, 1:3], exp(u[j])); target += sum(mdivide_left_spd(V, p[1:3])); }",
                "int at = 1; for (j in 1:J) { int m = n[j]; if (m > 0) segment(x, at, m) ~ multi_normal(head(u, m), add_diag(cov[1:m, 1:m], s)); at += m; }",
                "vector[J] v = u; for (j in 2:J) { int m = min(j - 1, 11); v[j] = exp(u[j]) * dot_product(v[(j - m):(j - 1)], head(x, m)) / m; } head(y, J) ~ neg_binomial_2(exp(v), s);",
                "vector[J] v = u; for (r in 1:4) for (j in 1:J) for (k in 1:n[j]) v[j] += x[j + k] * u[r + y[j + k] * k]; target += -dot_self(v);",
                "vector[N] v = csr_matrix_times_vector(N, J, w, column, start, s * u); x ~ cauchy(v, 1);",
                "vector[J] v = u; for (k in 1:size(column)) v[column[k]] += u[column[1 + k %/% 2]]; target += -dot_self(v);",
                "matrix[J, 300] m = mdivide_left_tri_low(cov + s, u * linspaced_row_vector(300, -1, 1) + a); target += -sum(square(m));",
                "matrix[300, J] m = mdivide_right_tri_low(linspaced_vector(300, -1, 1) * u' + a, cov + s); target += -sum(square(m));",
                "vector[3] f = u[1:3]; for (t in 1:N) { vector[3] g = f; for (k in 1:3) f[k] = log_sum_exp(g + log(p[k:k + 2]) + normal_lpdf(x[t] | u[k], s)); } target += log_sum_exp(f);",
                "vector[2] f = u[1:2]; for (t in 1:J) f = [log_sum_exp(f + [a, -5000 * s]') - 900, log_sum_exp(f + [s, a]')]'; target += sum(f);",
                "vector[2] f = u[1:2]; for (t in 1:J) f = [log_sum_exp([f[1] + a, f[1] + a, f[2] + s]), log_sum_exp([f[1] + s, f[1] + s, f[2] + a]) + x[t]]'; target += sum(f);",
                "matrix[J, J] m = cov .* (u * u') + a; to_vector(m) ~ normal(0, s);"
            })
    void agreeWithTheInterpreter(String statements) {
        Program program = Stan.parse("data { int J, N; array[J] int n; vector[N] x; array[N] int y; }"
                        + " transformed data { matrix[J, J] cov = gp_exponential_cov(linspaced_array(J, 1, J), 1, 2);"
                        + " matrix[N, J] sparse = rep_matrix(0, N, J); for (i in 1:N) for (k in 1:n[1 + i % J]) sparse[i, 1 + i * k % J] = x[i] + k;"
                        + " vector[size(csr_extract_v(sparse))] w = csr_extract_w(sparse); array[rows(w)] int column = csr_extract_v(sparse);"
                        + " array[N + 1] int start = csr_extract_u(sparse); }"
                        + " parameters { real a; real<lower=0> s; vector[J] u; vector<lower=0, upper=1>[6] p; }"
                        + " model { " + statements + " }")
                .compile();
        var random = new SplittableRandom(1);
        for (int[] lengths : List.of(
                random.ints(GROUPS, 0, 7).toArray(), random.ints(GROUPS, 4, 5).toArray())) {
            Posterior posterior = program.bind(Values.empty()
                    .with("J", GROUPS)
                    .with("N", 6 * GROUPS)
                    .with("n", lengths)
                    .with("x", random.doubles(6 * GROUPS, -1, 1).toArray())
                    .with("y", random.ints(6 * GROUPS, 0, 3).toArray()));
            LogDensity compiled = posterior.newDensity();
            double[] found = new double[posterior.dimension()];
            double[] expected = new double[found.length];
            // An earlier evaluation elsewhere must leave nothing behind.
            compiled.evaluate(random.doubles(found.length, -1, 1).toArray(), found);
            double[] position = random.doubles(found.length, -1, 1).toArray();
            double density = posterior.interpreted().newDensity().evaluate(position, expected);
            double tolerance = 1e-11 * (1 + Math.abs(density));
            assertThat(density).isFinite();
            assertThat(compiled.evaluate(position, found)).isCloseTo(density, within(tolerance));
            assertThat(found).containsExactly(expected, within(tolerance));
        }
    }
}
