package org.kemiri.stan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.ModelException;
import org.kemiri.Values;

/** What the parser and the checker's rewritings make a program mean. */
class GrammarTest {
    private static double density(String program, double... position) {
        return Stan.parse(program)
                .compile()
                .bind(Values.empty())
                .newDensity()
                .evaluate(position, new double[position.length]);
    }

    private static double value(String expression) {
        return density("model { target += " + expression + "; }");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "-2^2; -4",
                "2^3^2; 512",
                "2^-1; 0.5",
                "10 - 4 - 3; 3",
                "2 * 7 %/% 2; 6",
                "2 * 7 / 2; 7",
                "1 + 2 < 4 == 1; 1",
                "1 || 0 && 0; 1",
                "!0 + 1; 2",
                "0 ? 1 : 0 ? 2 : 3; 3",
                "1./2; 0.5",
                "1_0.5e1; 105",
                "(1, (2, 3)).2.1; 2",
                "[1, 2] * [3, 4]'; 11",
                "0<-1; 0",
                "fabs(-3) / 2; 1.5",
                "if_else(0.5, 1, 2) / 2; 0.5"
            })
    void evaluates(String expression, double expected) {
        assertThat(value(expression)).isEqualTo(expected);
    }

    @Test
    void aSumOfThousandsOfTermsKeepsItsSigns() {
        var random = new Random(1);
        var sum = new StringBuilder("x");
        int weight = 1;
        for (int i = 0; i < 5000; i++) {
            int term = random.nextInt(100) * (random.nextBoolean() ? 1 : -1);
            sum.append(term < 0 ? " - " : " + ").append(Math.abs(term)).append(" * x");
            weight += term;
        }
        assertThat(density("parameters { real x; } model { target += " + sum + "; }", 2))
                .isEqualTo(2.0 * weight);
    }

    static Stream<String> nestings() {
        return Stream.of("(|1|)", "exp(|1|)", "-|1|", "|1|^1", "|1| * 1", "|[1]|'", "1 ? 1 : |1|", "{|1|}", "|{1}|[:]");
    }

    private static String nest(String pattern, int depth) {
        String[] parts = pattern.split("\\|", -1);
        return parts[0].repeat(depth) + parts[1] + parts[2].repeat(depth);
    }

    @ParameterizedTest
    @MethodSource("nestings")
    void refusesDeepExpressionsWithoutOverflow(String pattern) {
        assertThatThrownBy(() -> value(nest(pattern, 50_000)))
                .isInstanceOf(ModelException.class)
                .hasMessageContaining("nest more than 200 levels deep");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{|;|}", "if (1) ; else |;|", "while (1) |;|", "tuple(real, |real|)"})
    void refusesDeepStatementsWithoutOverflow(String pattern) {
        assertThatThrownBy(() -> density("model { " + nest(pattern, 50_000) + " }"))
                .isInstanceOf(ModelException.class)
                .hasMessageContaining("nest more than 200 levels deep");
    }

    @Test
    void runsWhatIsJustWithinTheLimit() {
        assertThat(density("parameters { real x; } model { target += " + nest("abs(|x|)", 195) + "; }", -3))
                .isEqualTo(3);
        assertThat(density(
                        "parameters { real x; } model { " + nest("if (x > 0) ; else |target += x;|", 195) + " }", -3))
                .isEqualTo(-3);
    }

    @Test
    void oldSyntaxMeansTheSameAndGivesOneWarning() {
        String old = """
        functions {
          real total(real[,] x) { return x[1, 1] + x[2, 1]; }
          real wide_log(real y, real s) { return -fabs(y) / s; }
        }
        parameters { real x[2, 1]; real<lower=0> offset; }  # a comment
        model {
          real t;
          t <- total(x);
          t<-t + 1;
          if (t) increment_log_prob(normal_log(t, 0, offset) + poisson_log_log(2, t) + poisson_log(2, 3));
          t ~ wide(2);
          target += normal_ccdf_log(t, 0, 1) + normal_cdf(t, 0, 1) + multiply_log(2, offset) + get_lp();
        }
        """;
        String modern = """
        parameters { array[2, 1] real x; real<lower=0> s; }
        model {
          real t = x[1, 1] + x[2, 1] + 1;
          target += normal_lpdf(t | 0, s) + poisson_log_lpmf(2 | t) + poisson_lpmf(2 | 3) - abs(t) / 2;
          target += normal_lccdf(t | 0, 1) + normal_cdf(t | 0, 1) + lmultiply(2, s) + target();
        }
        """;
        assertThat(density(old, 0.3, -0.8, 0.4)).isCloseTo(density(modern, 0.3, -0.8, 0.4), within(1e-12));
        assertThat(Stan.read(Map.of("m.stan", old)).oldSyntaxWarning().orElseThrow())
                .startsWith("the program uses old syntax, which Stan 2.39 refuses:")
                .contains(
                        "m.stan:2: for `real[,]` write `array[,] real`",
                        "m.stan:3: for `fabs` write `abs`",
                        "m.stan:3: for `wide_log` write `wide_lpdf`",
                        "m.stan:5: for `real x[2, 1]` write `array[2, 1] real x`",
                        "m.stan:5: for `offset` write `offset_`",
                        "m.stan:5: for `# comment` write `// comment`",
                        "m.stan:8: for `<-` write `=` (and 1 more)",
                        "m.stan:10: for `t` write `t != 0`",
                        "m.stan:10: for `increment_log_prob(x)` write `target += x`",
                        "m.stan:10: for `poisson_log(y, ...)` write `poisson_lpmf(y | ...)`",
                        "m.stan:12: for `normal_cdf(y, ...)` write `normal_cdf(y | ...)`");
    }

    @Test
    void truncationSubtractsTheMassOncePerElement() {
        double mass = Math.exp(-1) - Math.exp(-3);
        assertThat(density("model { [1, 2] ~ exponential(1) T[1, 3]; }")).isCloseTo(-2 * Math.log(mass), within(1e-12));
        assertThat(density("model { [1, 2] ~ exponential([1, 2]) T[1, 3]; }"))
                .isCloseTo(-Math.log(mass) - Math.log(Math.exp(-2) - Math.exp(-6)), within(1e-12));
        assertThat(density("model { 2 ~ exponential([1, 2]) T[1, ]; }")).isCloseTo(3, within(1e-12));
        assertThat(density("model { 1 ~ poisson(2) T[1, ]; }")).isCloseTo(-Math.log1p(-Math.exp(-2)), within(1e-12));
        assertThat(density("model { [1, 4] ~ exponential(1) T[1, 3]; }")).isEqualTo(Double.NEGATIVE_INFINITY);
    }

    @Test
    void truncationKeepsItsDigitsFarInTheUpperTail() {
        assertThat(density("model { 1000 ~ exponential(1) T[1000, 1001]; }"))
                .isCloseTo(1000 - Math.log1p(-Math.exp(-1)), within(1e-9));
    }

    @Test
    void unpackingReadsTheWholeTupleBeforeItWrites() {
        assertThat(density("model { tuple(real, real) t = (1, 2); (t.2, t.1) = t; target += 10 * t.1 + t.2; }"))
                .isEqualTo(21);
    }

    @Test
    void aCompoundAssignmentDrawsItsIndexOnce() {
        String counts =
                "transformed data { vector[3] n = rep_vector(0, rows(n)); for (i in 1:100) n[discrete_range_rng(1, 3)] += 1; }";
        assertThat(density(counts + " model { target += n; }")).isEqualTo(100);
    }
}
