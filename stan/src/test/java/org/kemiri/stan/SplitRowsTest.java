package org.kemiri.stan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kemiri.Program;
import org.kemiri.Values;

/** A loop whose rows the data deal between two formulas, against its sum in plain Java. */
class SplitRowsTest {
    /** The count is both the condition and a value, and the second formula is NaN on the rows of the first. */
    private static final Program PROGRAM = Stan.parse("""
            data { int N; array[N] int count; vector[N] x; }
            parameters { real a; }
            model {
              for (n in 1:N) {
                if (count[n]) target += count[n] * (a * x[n] + 1) - exp(a * x[n] + 1);
                else target += -square(log(x[n]) - a) * (a + 3) + a;
              }
            }
            """).compile();

    private static double logDensity(int[] count, double[] x, double a) {
        return IntStream.range(0, x.length)
                .mapToDouble(n -> count[n] != 0
                        ? count[n] * (a * x[n] + 1) - Math.exp(a * x[n] + 1)
                        : -Math.pow(Math.log(x[n]) - a, 2) * (a + 3) + a)
                .sum();
    }

    @ParameterizedTest
    @CsvSource({"0,3,0", "100,3,0", "100,1,0", "100,3,1", "1201,4,0"})
    void eitherSideMayHaveAnyShareOfTheRows(int rows, int kinds, int least) {
        int[] count = IntStream.range(0, rows).map(n -> least + n % kinds).toArray();
        double[] x = IntStream.range(0, rows)
                .mapToDouble(n -> (count[n] == 0 ? 1 : -1) * (1 + Math.sin(n) / 2))
                .toArray();
        double[] gradient = new double[1];
        double value = PROGRAM.bind(
                        Values.empty().with("N", rows).with("count", count).with("x", x))
                .newDensity()
                .evaluate(new double[] {0.3}, gradient);
        assertThat(value).isCloseTo(logDensity(count, x, 0.3), within(1e-9));
        assertThat(gradient[0])
                .isCloseTo((logDensity(count, x, 0.30001) - logDensity(count, x, 0.29999)) / 2e-5, within(1e-5));
    }
}
