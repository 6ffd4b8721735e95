package org.kemiri.stan.internal.lower;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.ModelException;
import org.kemiri.Values;

class ControlFlowTest {
    @Test
    void aLoopReadsItsLimitBeforeEveryPass() {
        Values out = Runs.generate("""
                int limit = three, passes = 0, none = 0;
                for (i in 1:limit) {
                  passes += 1;
                  if (i == 2) limit = 5;
                }
                for (i in three:one) none += 1;
                """);
        Runs.assertHolds(out, "passes", 5);
        Runs.assertHolds(out, "none", 0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        while (k <= three) { digits = 10 * digits + k; k += 1; }                                        | 1234
        while (k < three) { k += 1; digits = 10 * digits + k; }                                         | 233
        while (k < one) { digits = 9; k += 1; }                                                         | 1
        while (k <= -three) { digits = 9; k += 1; }                                                     | 1
        while (k <= three) { k += 1; if (k == 3) continue; digits = 10 * digits + k; }                  | 244
        while (k <= three) { k += 1; if (k == 3) break; digits = 10 * digits + k; }                     | 23
        while (k <= three) { digits = 10 * digits + k; if (digits < 10) continue; k += 1; }             | 11234
        while (k <= three) { digits = 10 * digits + k; k += 1; if (k == 2) k += 1; }                    | 134
        while (k <= three) { digits = 10 * digits + k; k += 2; }                                        | 135
        int n = three; while (k <= n) { digits = 10 * digits + k; n = 2; k += 1; }                      | 123
        k = 0; while (k <= 2147483647) { k += 1; if (k == 3) break; }                                   | 3
        int unset; while (k < unset) { digits = 9; k += 1; }                                            | 1
        int unset; for (i in 2:unset) digits = 9;                                                       | 1
        while (k <= 2.5) { digits = 10 * digits + k; k += 1; }                                          | 123
        """)
    void aWhileLoopThatSeemsToCountMakesEveryPassAndLeavesItsCounter(String loop, int expected) {
        Values out = Runs.generate("int digits = 0, k = one; { " + loop + " } digits = 10 * digits + k;");
        Runs.assertHolds(out, "digits", expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"while (k <= three) { seen[k] = 1; k += 1; }", "for (i in k:three) seen[i] = 1;"})
    void aLoopFromAnUnassignedStartIsAnErrorAndIsNotSkipped(String loop) {
        assertThatThrownBy(() -> Runs.generate("array[3] int seen; int k; " + loop))
                .isInstanceOf(ModelException.class)
                .hasMessageContaining("-2147483648");
    }

    @Test
    void breakAndContinueActOnTheInnermostLoop() {
        Values out = Runs.generate("""
                int digits = 0;
                for (i in 1:9) {
                  if (i == 2) continue;
                  for (j in 1:9) {
                    if (j > one) {
                      if (j == 2) continue;
                      if (j > three) break;
                    }
                    digits = 10 * digits + j;
                  }
                  if (i == three) break;
                  digits *= 10;
                }
                """);
        Runs.assertHolds(out, "digits", 13013);
    }

    @Test
    void returnLeavesEveryLoopAndSkipsWhatFollows() {
        Values out = Runs.generate("""
                int factor(int n) {
                  int i = 1;
                  while (1) {
                    i += 1;
                    for (j in 2:i) {
                      if (i * j == n) return j;
                    }
                    if (i > n) break;
                  }
                  return -1;
                }
                """, "array[2] int found = {factor(5 * three), factor(6 + one)};");
        Runs.assertHolds(out, "found", 3, -1);
    }

    @Test
    void branchesMayReturnContainersOfDifferentSizes() {
        Values out = Runs.generate(
                "vector pick(int n) { if (n == 1) return [7]'; return rep_vector(n, n); }",
                "vector[6] all = append_row(append_row(pick(one), pick(three)), one > 1 ? [0]' : [8, 9]');");
        Runs.assertHolds(out, "all", 7, 3, 3, 3, 8, 9);
    }

    @Test
    void onlyTheNeededOperandRuns() {
        Values out = Runs.generate("""
                array[1] int x = {5};
                int both = three <= 1 && x[three] > 0;
                int either = three || x[three];
                int chosen = three <= 1 ? x[three] : x[one];
                """);
        Runs.assertHolds(out, "both", 0);
        Runs.assertHolds(out, "either", 1);
        Runs.assertHolds(out, "chosen", 5);
    }

    @Test
    void aLoopOverAMatrixGoesByRowAndItsElementsAreCopies() {
        Values out = Runs.generate("""
                real digits = 0, firsts = 0;
                for (x in [[1, 2], [3, 4]]) digits = 10 * digits + x;
                array[2] vector[1] rows = {[1]', [2]'};
                for (row in rows) {
                  rows[1, 1] = 9;
                  firsts += row[1];
                }
                """);
        Runs.assertHolds(out, "digits", 1234);
        Runs.assertHolds(out, "firsts", 3);
    }

    @Test
    void gradientsFollowALoopThatAParameterEnds() {
        Runs.assertDensity("""
                parameters { real p; }
                model {
                  real power = 1;
                  while (power < 10) power *= p;
                  target += power;
                }
                """, Runs.at(2), 16, 32);
    }

    @Test
    void aLongTableOfEarlyReturnsRunsAndAnAbsurdOneIsRefused() {
        Runs.assertHolds(Runs.generate(table(300), "int x = table(99 * three);"), "x", 297 * 297);
        assertThatThrownBy(() -> Runs.generate(table(5000), "int x = table(three);"))
                .isInstanceOf(ModelException.class)
                .hasMessageContaining("early exits");
    }

    private static String table(int rows) {
        StringBuilder text = new StringBuilder("int table(int n) {");
        for (int row = 0; row < rows; row++) {
            text.append("if (n == " + row + ") return " + row * row + ";\n");
        }
        return text + "return 0; }";
    }

    @Test
    void aSumOfThousandsOfTermsNeedsNoDeepStack() {
        Runs.assertDensity(
                "parameters { real p; } model { target += p" + " + p * p".repeat(5000) + "; }",
                Runs.at(2),
                20_002,
                20_001);
    }
}
