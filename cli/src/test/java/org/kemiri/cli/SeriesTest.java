package org.kemiri.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.internal.fitted.Reweighting;

/** Which programs make a series of their rows. */
class SeriesTest {
    @TempDir
    Path folder;

    private Set<String> series(String model) {
        String text = """
                functions {
                  vector lag(vector v) { vector[rows(v)] w; w[1] = 0; for (i in 2:rows(v)) w[i] = v[i - 1]; return w; }
                }
                data { int N, K, P; vector[N] x, y; array[K] int start, n; array[N] int g; }
                transformed data { vector[N] before = append_row(0, head(y, N - 1)), past = append_row(0, x[1:N - 1]); }
                parameters { real a, b; real<lower=0> s; vector[N] z; vector[P] c; simplex[K] p; ordered[K] cut; }
                model {""" + model + "}";
        return Reweighting.of(Stan.compile(folder, text)).series();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "for (t in 2:N) y[t] ~ normal(a * y[t - 1], s);",
                "for (t in 1:N - 1) y[t + 1] ~ normal(a * y[t], s);",
                "for (t in P + 1:N) { real m = a; for (k in 1:P) m += c[k] * y[t - k]; y[t] ~ normal(m, s); }",
                "tail(y, N - 1) ~ normal(a * head(y, N - 1), s);",
                "y[2:] ~ normal(a * y[:N - 1], s);",
                "y ~ normal(a * before, s);",
                "y ~ normal(a * lag(y), s);",
                "real e = 0; for (t in 1:N) { real m = a + b * e; y[t] ~ normal(m, s); e = y[t] - m; }",
                "real q = 0; for (t in 1:N) { y[t] ~ normal(q, s); q += a * (y[t] - q); }",
                "real e = 0; for (t in 1:N) { e = y[t] - a - b * e; e ~ normal(0, s); }",
                "z ~ std_normal(); y ~ normal(cumulative_sum(z) * a, s);",
                "z[2:N] ~ normal(z[1:N - 1], 1); y ~ normal(z, s);",
                "vector[N] h = z * s; for (t in 2:N) h[t] += a * h[t - 1]; y ~ normal(0, exp(h));"
            })
    void findsASeries(String model) {
        assertThat(series(model)).containsExactly("N");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "y ~ normal(a + b * x + z, s);",
                "for (t in 1:N) y[t] ~ normal(a + b * t, s);",
                "y ~ normal(a * past, s);",
                "for (t in 2:N) y[t] ~ normal(a * x[t - 1], s);",
                "real m; for (t in 1:N) { m = a + b * x[t]; y[t] ~ normal(m, s); }",
                "real r; for (t in 1:N) { r = y[t] - a; target += normal_lpdf(r | 0, s); }",
                "real lp = 0; for (t in 1:N) lp += normal_lpdf(y[t] | a, s); target += lp;",
                "vector[2] lp; for (t in 1:N) { lp[1] = normal_lpdf(y[t] | a, s); lp[2] = normal_lpdf(y[t] | b, s); target += log_sum_exp(lp); }",
                "for (k in 1:K) segment(y, start[k], n[k]) ~ normal(a, s);",
                "for (k in 1:K) y[start[k]:start[k] + n[k] - 1] ~ normal(a, s);",
                "y[1:P] ~ normal(a, s); y[P + 1:N] ~ normal(b, s);",
                "y ~ normal(b * cumulative_sum(p)[g], s);",
                "for (k in 2:K) cut[k] ~ normal(cut[k - 1], 1); y ~ normal(cut[g], s);",
                "y ~ normal(mean(y) + a, s);"
            })
    void findsNone(String model) {
        assertThat(series(model)).isEmpty();
    }
}
