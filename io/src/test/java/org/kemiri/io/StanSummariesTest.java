package org.kemiri.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kemiri.DataException;
import org.kemiri.NdArray;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.sampler.Draws;
import org.kemiri.sampler.FittedModel;
import org.kemiri.stan.Stan;

/** A fitted row scores the same when it is held out with one other, however the program sums up the rows. */
class StanSummariesTest {
    private static final double[] X = {1, 2, 4, 7, 11, 16};
    private static final double[] Y = {0.3, -0.2, 1.1, 0.9, 2.5, 1.9};
    private static final int[] GROUP = {1, 1, 2, 2, 3, 3};

    private static Program program(
            String functions, String transformedData, String transformedParameters, String mean, boolean hasLogLik) {
        return Stan.parse("""
                functions { %s }
                data { int N; int J; vector[N] x; matrix[N, 2] X; array[N] int<lower=1, upper=J> g; vector[N] y; }
                transformed data { %s }
                parameters { real a; real b; vector[J] u; }
                transformed parameters { %s }
                model { a ~ normal(0, 1); b ~ normal(0, 1); u ~ normal(0, 1); y ~ normal(%s, 2); }
                generated quantities { %s }
                """.formatted(
                                functions,
                                transformedData,
                                transformedParameters,
                                mean,
                                hasLogLik
                                        ? "vector[N] log_lik; for (n in 1:N) log_lik[n] = normal_lpdf(y[n] | (" + mean
                                                + ")[n], 2);"
                                        : ""))
                .compile();
    }

    private static Values rows(int from) {
        double[] x = Arrays.copyOfRange(X, from, X.length);
        return Values.empty()
                .with("x", x)
                .with(
                        "X",
                        NdArray.of(DoubleStream.of(x)
                                .mapToObj(v -> new double[] {v, 1 / v})
                                .toArray(double[][]::new)))
                .with("g", Arrays.copyOfRange(GROUP, from, X.length))
                .with("y", Arrays.copyOfRange(Y, from, X.length));
    }

    private static FittedModel fit(Program program) {
        return FixedDraws.scattered(program.bind(program.complete(rows(0))), 3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            "" | vector[N] c = x - mean(x); | "" | a + b * c
            "" | real m = mean(x); real s = sd(x); | "" | a + b * (x - m) / s
            "" | "" | "" | a + b * (x - min(x)) / (max(x) - min(x))
            "" | "" | vector[N] mu = a + b * (x - sum(x) / N); | mu
            "" | vector[N] t = x - x[1]; | "" | a + b * t / t[N]
            "" | real m = 0; for (n in 1:N) m += x[n]; m /= N; vector[N] c; for (n in 1:N) c[n] = x[n] - m; | "" | a + b * c
            "" | matrix[N, 2] C; vector[2] m; for (k in 1:2) { m[k] = mean(X[, k]); C[, k] = X[, k] - m[k]; } | "" | C * [a, b]'
            "" | matrix[N, 2] C; for (k in 1:2) for (n in 1:N) C[n, k] = X[n, k] / sd(col(X, k)); | "" | C * [a, b]'
            "" | row_vector[2] m = rep_row_vector(1, N) * X / N; | "" | (X - rep_matrix(m, N)) * [a, b]'
            "" | vector[N] c = x; c -= mean(c); c /= sd(c); c -= max(c); | "" | a + b * c
            "" | vector[J] total = zeros_vector(J); for (n in 1:N) total[g[n]] += x[n]; | "" | a + b * (x - total[g] / 2)
            vector z(vector v) { int n = rows(v); real m = sum(v) / n; return (v - m) / sd(v); } | vector[N] c = z(x); | "" | a + b * c + z(X[, 2])
            "" | "" | vector[N] raw = exp(b * x / 10); vector[N] mu = a + raw - mean(raw); | mu
            "" | vector[N] c; for (n in 1:N) c[n] = g[n] - min(g); | "" | a + b * c
            "" | int low = min(g); vector[N] c; for (n in 1:N) c[n] = g[n] == low; | "" | a + b * c
            "" | array[N] int t; for (n in 1:N) t[n] = g[n] - min(g) + 1; | "" | a + u[t]
            "" | array[J] int k = zeros_int_array(J); for (n in 1:N) k[1 + (g[n] > 1)] += 1; | "" | a + b * to_vector(k)[2] * x
            "" | int k = 0; array[N] int at; for (n in 1:N) if (x[n] > 3) { k += 1; at[k] = n; } vector[N] c = x; c[at[1:k]] = -x[at[1:k]]; | "" | a + b * c
            "" | matrix[N, J] D = rep_matrix(0, N, J); for (n in 1:N) D[n, g[n] - min(g) + 1] = 1; | "" | D * u
            "" | array[N] int o = sort_indices_asc(x); vector[N] c = x - x[o[1]]; | "" | a + b * c
            "" | int least = 1; for (n in 1:N) if (x[n] < x[least]) least = n; | "" | a + b * x / x[least]
            "" | int middle = sum(g) %/% N; vector[N] c; for (n in 1:N) c[n] = g[n] - middle; | "" | a + b * c
            "" | vector[N] c; for (n in 1:N) c[n] = g[n] * size(g) > sum(g); | "" | a + b * c
            "" | array[2] real knots = quantile(x, {0.3, 0.6}); | "" | a * abs(x - knots[1]) + b * abs(x - knots[2])
            "" | "" | vector[J] v = u - mean(u); | a + v[g] + mean(y)
            """)
    void heldOutRowsScoreAsWhenFitted(
            String functions, String transformedData, String transformedParameters, String mean) {
        for (boolean hasLogLik : new boolean[] {true, false}) {
            assertLastRowsScoreAsFitted(
                    fit(program(functions, transformedData, transformedParameters, mean, hasLogLik)));
        }
    }

    private static void assertLastRowsScoreAsFitted(FittedModel fitted) {
        Draws all = fitted.logLikelihood().draws();
        Draws last = fitted.logLikelihood(rows(4), new SplittableRandom(1)).draws();
        assertThat(last.layout().width()).isEqualTo(2);
        for (int row = 0; row < 2; row++) {
            assertThat(last.column(row).toArray())
                    .containsExactly(all.column(4 + row).toArray(), within(1e-12));
        }
    }

    @Test
    void aDesignIsCentredByColumnsThatNoParameterCounts() {
        Program program = Stan.parse("""
                data { int N; vector[N] y; int K; matrix[N, K] X; int Kc; }
                transformed data {
                  matrix[N, Kc] Xc;
                  vector[Kc] means;
                  for (i in 2:K) { means[i - 1] = mean(X[, i]); Xc[, i - 1] = X[, i] - means[i - 1]; }
                }
                parameters { real a; vector[Kc] b; }
                model { target += normal_id_glm_lpdf(y | Xc, a, b, 1); }
                """).compile();
        assertLastRowsScoreAsFitted(FixedDraws.scattered(program.bind(program.complete(rows(0).with("Kc", 1))), 3));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int J = max(g); | y ~ normal(u[g], 1);
            int top = max(g); int J = top - 1; | y ~ normal(u[1] + u[2] * x, 1);
            int seen = 1; for (n in 2:N) seen += g[n] != g[n - 1]; int J = seen; | y ~ normal(u[g], 1);
            """)
    void groupsThatAreCountedFromTheRowsKeepTheirParameters(String count, String likelihood) {
        assertLastRowsScoreAsFitted(
                fit(Stan.parse("""
                data { int N; vector[N] x; array[N] int g; vector[N] y; }
                transformed data { %s }
                parameters { vector[J] u; }
                model { u ~ normal(0, 1); %s }
                """.formatted(count, likelihood)).compile()));
    }

    @Test
    void aParameterWhoseSizeWouldChangeIsNotDrawnAfresh() {
        FittedModel fitted = fit(Stan.parse("""
                data { int N; array[N] int g; vector[N] y; }
                transformed data { int J = 1; for (n in 2:N) J += g[n] != g[n - 1]; }
                parameters { vector[J] u; }
                model { u ~ normal(0, 1); y ~ normal(u[g], 1); }
                """).compile());
        assertThatThrownBy(() -> fitted.logLikelihood(rows(4), new SplittableRandom(1)))
                .hasMessageContaining("u has sizes [1], but it was fitted with [3]");
    }

    @Test
    void aScoreOfTheFittedTotalsIsNotPassedOffAsHeldOut() {
        FittedModel fitted = fit(Stan.parse("""
                data { int N; vector[N] y; }
                transformed data { real average = mean(y); }
                parameters { real a; }
                model { average ~ normal(a, 1); }
                generated quantities { array[1] real log_lik = {normal_lpdf(average | a, 1)}; }
                """).compile());
        assertThatThrownBy(() -> fitted.logLikelihood(rows(4), new SplittableRandom(1)))
                .hasMessageContaining("log_lik (model.stan:5) does not read the new rows");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            matrix[N, 2] Q = qr_thin_Q(X); | Q * [a, b]' | qr_thin_Q(X) (model.stan:3)
            vector[N] r; for (n in 1:N) r[n] = rank(x, n); | a + b * r | rank(x, n) (model.stan:3)
            vector[N] t = linspaced_vector(N, 0, 1); | a + b * t | linspaced_vector(N, 0, 1) (model.stan:3)
            "" | a * softmax(b * x) | softmax(b * x) (model.stan:6)
            vector[N] far; for (n in 1:N) far[n] = max(abs(x - x[n])); | a + b * far | max(abs(x - x[n])) (model.stan:3)
            """)
    void rowsThatAreTiedTogetherAreRefused(String transformedData, String mean, String blamed) {
        FittedModel fitted = fit(program("", transformedData, "", mean, false));
        assertThatThrownBy(() -> fitted.logLikelihood(rows(4), new SplittableRandom(1)))
                .isInstanceOf(DataException.class)
                .hasMessageContaining(blamed + " depends on all the rows at once");
        assertThat(fitted.logLikelihood(rows(0), new SplittableRandom(1))
                        .draws()
                        .column(5)
                        .toArray())
                .containsExactly(fitted.logLikelihood().draws().column(5).toArray());
    }

    @Test
    void otherSummariesAreOfTheNewRows() {
        Program program = Stan.parse("""
                data { int N; vector[N] x; vector[N] y; }
                parameters { real a; }
                model { y ~ normal(a * (x - sum(x) / N), 1); }
                generated quantities { real centre = sum(x) / N; real top = max(x); real share = sum(x .* x) / N; }
                """).compile();
        Values draw = fit(program)
                .predict(Values.empty().with("x", new double[] {1, 3}), new SplittableRandom(1))
                .draw(0);
        assertThat(draw.get("centre").get(0)).isEqualTo(41.0 / 6);
        assertThat(draw.get("top").get(0)).isEqualTo(3);
        assertThat(draw.get("share").get(0)).isEqualTo(5);
    }

    @Test
    void aLagStartsAgainOnTheNewRows() {
        Program program = Stan.parse("""
                data { int N; vector[N] x; vector[N] y; }
                parameters { real a; }
                transformed parameters {
                  vector[N] stock;
                  stock[1] = x[1];
                  for (n in 2:N) stock[n] = x[n] + 0.5 * stock[n - 1];
                  vector[N] carried;
                  { real last = x[1]; for (n in 1:N) { carried[n] = last; last = x[n]; } }
                }
                model { y ~ normal(a * stock + carried, 1); }
                """).compile();
        Values draw = fit(program)
                .predict(Values.empty().with("x", new double[] {8, 3}), new SplittableRandom(1))
                .draw(0);
        assertThat(draw.get("stock").toDoubles()).containsExactly(8, 7);
        assertThat(draw.get("carried").toDoubles()).containsExactly(8, 8);
    }
}
