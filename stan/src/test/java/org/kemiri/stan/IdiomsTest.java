package org.kemiri.stan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kemiri.ModelException;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.Recorder;
import org.kemiri.Values;
import org.kemiri.internal.audit.Derived;

/** Laws that a program spells out are drawn from, and what only looks like one is taken for none. */
class IdiomsTest {
    private static final int DRAWS = 4000;
    private static final Set<String> PARAMETERS = Set.of("w", "p", "v");
    private static final Values GIVEN = Values.empty()
            .with("K", 3)
            .with("flag", 1)
            .with("w", 0.25)
            .with("p", new double[] {0.1, 0.2, 0.7})
            .with("v", new double[] {0, 1, 5});

    /** {@code F(k)} is short for a component. */
    private static Program program(String type, String statements) {
        return Stan.parse("""
                functions {
                  real own_lpdf(real y, real m) { return -square(y - m) / 2 - log(2 * pi()) / 2; }
                  real own_rng(real m) { return normal_rng(m, 1); }
                  real early_lpmf(int y, real w) {
                    real rest = log1m(w) + poisson_lpmf(y | 2);
                    if (y) return rest;
                    return log_sum_exp(rest, log(w));
                  }
                  real endless(real x) { return endless(x) + endless(x); }
                }
                data { int K; int flag; %s y; }
                parameters { real<lower=0, upper=1> w; simplex[K] p; vector[K] v; }
                model { v ~ std_normal(); %s }
                """.formatted(type, statements.replaceAll("F\\((\\w)\\)", "normal_lpdf(y | v[$1], 1)")))
                .compile();
    }

    /** The mean is within 4.5 standard errors, a false alarm in 150,000, of the right one, and not of a wrong one. */
    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
        real @ 3.7    @ 2      @ vector[K] t; for (k in 1:K) { real f = F(k); t[k] = f + log(p[k]); } target += log_sum_exp(t);
        real @ 3.7    @ 2      @ vector[K] l = log(p); vector[K] t; for (k in 1:K) t[k] = F(k); target += log_sum_exp(l + t);
        real @ 3.7    @ 2      @ vector[K] t; for (k in 1:K) t[k] = F(k); target += log_mix(p, t);
        real @ 2      @ 3.7    @ vector[K] t; for (k in 1:K) t[k] = F(k) - log(K); target += log_sum_exp(t);
        real @ 4.8959 @ 2      @ vector[K] t = log_softmax(v); for (k in 1:K) t[k] += F(k); target += log_sum_exp(t);
        real @ 2.8    @ 2      @ target += log_sum_exp([log(0.2) + F(1), log(0.3) + F(2), log(0.5) + F(3)]);
        real @ 3.75   @ 1.25   @ real a = log(w) + F(1); real b = log(1 - w); b += F(3); target += log_sum_exp(a, b);
        real @ 3      @ 1.5    @ target += log_mix(w, F(1), log_mix(w, F(2), F(3)));
        real @ 3.75   @ 1.25   @ target += log_mix(w, F(1), own_lpdf(y | v[3]));
        real @ 3.75   @ 1.25   @ target += log_mix(w, F(1), F(3)); real unused = own_lpdf(y | 0);
        int  @ 0.8964 @ 1      @ target += y < 2 ? poisson_lpmf(y | v[2]) : poisson_lccdf(1 | v[2]);
        int  @ 1.5    @ 0.5    @ y ~ early(w);
        int  @ 1.5    @ 0.5    @ real l; if (y > 0) l = log1m(w) + poisson_lpmf(y | 2); else l = log_mix(w, 0, poisson_lpmf(0 | 2)); target += l;
        int  @ 1.1865 @ 0.75   @ if (y == 0) 1 ~ bernoulli(w); else { 0 ~ bernoulli(w); y ~ poisson(v[2]) T[1, ]; }
        int  @ 1.1865 @ 0.75   @ target += y == 0 ? log(w) : log1m(w) + poisson_lpmf(y | v[2]) - poisson_lccdf(0 | v[2]);
        real @ 0.3989 @ 0      @ if (y <= 0) target += normal_lcdf(0 | v[1], 1); else y ~ normal(v[1], 1);
        real @ -0.7979 @ 0     @ if (flag) { y ~ normal(v[1], 1); target += -normal_lcdf(0 | v[1], 1); }
        """)
    void drawsFromALawThatIsSpeltOut(String type, double right, double wrong, String statements) {
        Posterior generator =
                program(type, statements).generator(Set.of("y"), PARAMETERS).bind(GIVEN.with("y", 0));
        Recorder recorder = generator.newRecorder();
        var random = new SplittableRandom(1);
        double[] row = new double[generator.layout().width()];
        double sum = 0;
        double squares = 0;
        for (int i = 0; i < DRAWS; i++) {
            recorder.record(new double[0], random, row);
            double y = generator.layout().values(row).get("y").get(0);
            sum += y;
            squares += y * y;
        }
        double mean = sum / DRAWS;
        double allowed = 4.5 * Math.sqrt((squares / DRAWS - mean * mean) / DRAWS);
        assertThat(mean).isCloseTo(right, within(allowed)).isNotCloseTo(wrong, within(allowed));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
        real @ target += log_sum_exp(log(w) + F(1), F(2));
        real @ target += log_sum_exp(w + F(1), 1 - w + F(2));
        real @ target += log_sum_exp(log(w) + F(1), log(w) + F(2));
        real @ target += log_sum_exp(log(w) + F(1), log1m(p[1]) + F(2));
        real @ target += log_sum_exp(log(w) + F(1), log1m(w) - F(2));
        real @ target += log_sum_exp(log(p[1]) + F(1), log(p[2]) + F(2));
        real @ target += log_sum_exp([log(1 %/% 2) + F(1), log(0.5) + F(2)]);
        real @ target += log_mix(w, F(1), normal_lupdf(y | 0, 2));
        real @ target += log_mix(w, F(1), normal_lpdf(2 * y | 0, 2));
        real @ target += log_mix(w, F(1), F(2) + endless(w));
        real @ target += 2 * log_mix(w, F(1), F(2));
        real @ real u = w; real a = log(u) + F(1); u = 0.5; target += log_sum_exp(a, log1m(u) + F(2));
        real @ vector[K] t = p; for (k in 1:K) t[k] += F(k); target += log_sum_exp(t);
        real @ vector[K] t = log(v); for (k in 1:K) t[k] += F(k); target += log_sum_exp(t);
        real @ vector[K] t = log(p); for (k in 2:K) t[k] += F(k); target += log_sum_exp(t);
        real @ vector[K] t = log(p); for (k in 1:K) if (v[k] > 0) t[k] += F(k); target += log_sum_exp(t);
        real @ vector[K] t = log(p); for (k in 1:K) { t[k] += F(k); if (flag) break; } target += log_sum_exp(t);
        real @ vector[K] t = log(p); for (j in 1:2) for (k in 1:K) t[k] += F(k); target += log_sum_exp(t);
        real @ vector[K] t = log(p); for (j in 1:2) { for (k in 1:K) t[k] += F(k); target += log_sum_exp(t); }
        real @ vector[K] t = log(p); for (k in 1:K) t[k] += F(k); t[1] = 0; target += log_sum_exp(t);
        real @ vector[K] t = log(p); for (k in 1:K) t[k] = t[1] + F(k); target += log_sum_exp(t);
        real @ vector[K] t; real l = 0; for (k in 1:K) { l += log(p[k]); t[k] = l + F(k); } target += log_sum_exp(t);
        real @ vector[K] t; for (k in 1:K) t[k] = log(p[1]) + F(k); target += log_sum_exp(t);
        real @ vector[K - 1] t; for (k in 1:K - 1) t[k] = log(p[k]) + F(k); target += log_sum_exp(t);
        int  @ target += y == 0 ? log_sum_exp(log(w), log1m(w) + poisson_lpmf(0 | 2)) : poisson_lpmf(y | 2);
        int  @ target += y == 0 ? log_sum_exp(log(w), poisson_lpmf(0 | 2)) : log1m(w) + poisson_lpmf(y | 2);
        int  @ target += y == 0 ? log_mix(w, 0, poisson_lpmf(0 | 3)) : log1m(w) + poisson_lpmf(y | 2);
        int  @ target += y == 0 ? log_mix(w, 0, poisson_lpmf(1 | 2)) : log1m(w) + poisson_lpmf(y | 2);
        int  @ target += y == 0 ? log_mix(w, 0, poisson_lpmf(0 | 2)) : log(w) + poisson_lpmf(y | 2);
        int  @ target += y == 1 ? log_mix(w, 0, poisson_lpmf(0 | 2)) : log1m(w) + poisson_lpmf(y | 2);
        int  @ target += y != 0 ? log_mix(w, 0, poisson_lpmf(0 | 2)) : log1m(w) + poisson_lpmf(y | 2);
        int  @ target += flag == 0 ? log_mix(w, 0, poisson_lpmf(0 | 2)) : log1m(w) + poisson_lpmf(y | 2);
        int  @ target += y == 0 ? log(w) : log1m(w) + poisson_lpmf(y | 2);
        int  @ target += y >= 2 ? poisson_lccdf(2 | w) : poisson_lpmf(y | w);
        real @ target += y > 1 ? normal_lccdf(1 | v[1], 1) : F(1);
        real @ target += y <= 1 ? normal_lccdf(1 | v[1], 1) : F(1);
        real @ target += y >= 1 ? normal_lcdf(1 | v[1], 1) : F(1);
        real @ target += y >= 1 ? normal_lccdf(2 | v[1], 1) : F(1);
        real @ target += y >= 1 ? normal_lccdf(1 | v[2], 1) : F(1);
        real @ target += y >= 1 ? cauchy_lccdf(1 | v[1], 1) : F(1);
        real @ target += y >= w ? normal_lccdf(w | v[1], 1) : F(1);
        real @ target += flag ? normal_lccdf(y | v[1], 1) : F(1);
        real @ target += F(1) - normal_lccdf(0 | v[1], 2);
        real @ target += F(1) - 2 * normal_lccdf(0 | v[1], 1);
        real @ target += F(1) - normal_lccdf(0 | v[1], 1) - normal_lccdf(0 | v[1], 1);
        real @ target += F(1); if (flag) target += -normal_lccdf(0 | v[1], 1);
        real @ real m = v[1]; y ~ normal(m, 1); m += 1; target += -normal_lccdf(0 | m, 1);
        vector[K] @ y ~ normal(w, 1); target += -normal_lccdf(0 | w, 1);
        vector[K] @ y ~ normal(v, 1); target += -K * normal_lccdf(0 | v, 1);
        """)
    void takesNoLawForWhatIsOnlyNearlyOne(String type, String statements) {
        Program program = program(type, statements);
        for (Set<String> given : List.of(Set.<String>of(), PARAMETERS)) {
            try {
                assertThat(((Derived) program.generator(Set.of("y"), given)).ways())
                        .anyMatch(way -> way.matches("Drawn by (numerical inversion|enumeration).*: y\\."));
            } catch (ModelException refusal) {
                assertThat(refusal).hasMessageContaining("cannot derive a generator");
            }
        }
    }

    @Test
    void theLikelihoodKeepsTheMassThatATruncationTakesOff() {
        Posterior likelihood = Stan.parse("""
                functions { void all_lp(real y, real m) { m ~ normal(5, 1); y ~ normal(m, 1); target += -normal_lccdf(0 | m, 1); } }
                data { real y; } parameters { real m; } model { all_lp(y, m); }
                """)
                .compile()
                .likelihood(Set.of("y"))
                .bind(Values.empty().with("y", 1.0));
        assertThat(likelihood.newLogDensityValue().applyAsDouble(new double[1]))
                .isCloseTo(Math.log(2 / Math.sqrt(2 * Math.PI)) - 0.5, within(1e-12));
    }
}
