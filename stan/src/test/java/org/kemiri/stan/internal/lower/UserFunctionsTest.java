package org.kemiri.stan.internal.lower;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.kemiri.Posterior;
import org.kemiri.Values;
import org.kemiri.stan.Stan;

class UserFunctionsTest {
    @Test
    void recursionCarriesIntsContainersAndTuples() {
        Values out = Runs.generate(
                """
                int even(int n) { return n == 0 ? 1 : odd(n - 1); }
                int odd(int n) { return n == 0 ? 0 : even(n - 1); }
                tuple(int, array[] vector) stack(int n, vector v) {
                  if (n == 1) return (1, {v});
                  tuple(int, array[n - 1] vector[rows(v)]) rest = stack(n - 1, 2 * v);
                  return (rest.1 + n, append_array({v}, rest.2));
                }
                """, "int parity = odd(7 * three); tuple(int, array[3] vector[2]) t = stack(three, [1, 5]');");
        Runs.assertHolds(out, "parity", 1);
        Runs.assertHolds(out, "t.1", 6);
        Runs.assertHolds(out, "t.2", 1, 2, 4, 5, 10, 20);
    }

    @Test
    void recursionHasAGradient() {
        Runs.assertDensity("""
                functions { real product(vector v) { return rows(v) == 0 ? 1 : v[1] * product(v[2:]); } }
                parameters { vector[3] p; }
                model { target += product(p); }
                """, Runs.at(2, 3, 5), 30, 15, 10, 6);
    }

    @Test
    void aRecursiveFunctionReadsAndChangesTheTarget() {
        Runs.assertDensity("""
                functions {
                  void double_lp(int times) {
                    if (times == 0) return;
                    target += target();
                    double_lp(times - 1);
                  }
                }
                parameters { real p; }
                model { target += p; double_lp(3); target += 1; }
                """, Runs.at(2), 17, 8);
    }

    @Test
    void eachCallOfARecursiveGeneratorDrawsAfresh() {
        Values out = Runs.generate(
                "real sum_rng(int n) { return n == 0 ? 0 : uniform_rng(0, 1) + sum_rng(n - 1); }",
                "array[3] real x; for (i in 1:3) x[i] = sum_rng(three);");
        assertThat(out.get("x").toDoubles()).doesNotHaveDuplicates();
    }

    @Test
    void callsThatWouldMultiplyAreNotInlined() {
        StringBuilder functions = new StringBuilder("real f0(real x) { return 2 * x; }");
        for (int i = 1; i <= 40; i++) {
            functions.append("real f%d(real x) { return x > 0 ? f%d(x) : f%2$d(-x); }".formatted(i, i - 1));
        }
        Runs.assertDensity(
                "functions {" + functions + "} parameters { real p; } model { target += f40(p); }", Runs.at(-3), 6, -2);
    }

    @Test
    void aLongChainOfDeepCallsNeedsNoDeepStack() {
        StringBuilder functions = new StringBuilder("real f0(real x) { return x; }");
        for (int i = 1; i <= 120; i++) {
            functions.append("real f" + i + "(real x) { return " + "abs(".repeat(40) + "f" + (i - 1) + "(x)");
            functions.append(")".repeat(40) + " + 1; }");
        }
        Runs.assertHolds(Runs.generate(functions.toString(), "real x = f120(three);"), "x", 123);
    }

    @Test
    void reduceSumAddsTheWholeSliceAndNothingForAnEmptyOne() {
        Runs.assertDensity("""
                functions { real part(array[] int slice, int from, int to, real p) { return p * (sum(slice) + to - from); } }
                parameters { real p; }
                model {
                  array[0] int none;
                  target += reduce_sum(part, {1, 2, 3}, 1, p);
                  target += 2 * reduce_sum_static(part, none, 1, p);
                }
                """, Runs.at(2), 16, 8);
    }

    @Test
    void mapRectJoinsResultsOfAnyLength() {
        Runs.assertDensity("""
                functions {
                  vector job(vector all, vector own, data array[] real x, data array[] int n) {
                    return rep_vector(all[1] * own[1] * x[1], n[1]);
                  }
                }
                parameters { vector[1] a; array[2] vector[1] b; }
                model { target += [1, 10, 100] * map_rect(job, a, b, {{1.0}, {2.0}}, {{1}, {2}}); }
                """, Runs.at(2, 3, 5), 6 + 2200, 3 + 1100, 2, 440);
    }

    @Test
    void everySolverGetsItsArgumentsAndSettings() {
        String functions = """
                vector decay(real t, vector y, tuple(real, int) rate) { return -rate.1 * rate.2 * y; }
                array[] real old_decay(real t, array[] real y, array[] real p, array[] real x, array[] int n) {
                  return {-p[1] * x[1] * n[1] * y[1]};
                }
                vector gap(vector y, real p) { return log(y) + 2 * p; }
                vector old_gap(vector y, vector p, array[] real x, array[] int n) { return log(y) + n[1] * x[1] * p; }
                real height(real t, real tc, array[] real p, array[] real x, array[] int n) {
                  return n[1] * x[1] * t * exp(-2 * p[1]);
                }
                """;
        for (String call : List.of(
                "ode_rk45(decay, [1]', 0, {1}, (p, 2))[1, 1]",
                "ode_bdf_tol(decay, [1]', 0, {0.5, 1}, 1e-9, 1e-9, 10000, (p, 2))[2, 1]",
                "ode_adjoint_tol_ctl(decay, [1]', 0, {1}, 1e-9, [1e-9]', 1, [1]', 1, 1, 10000, 1, 1, 1, 1, (p, 2))[1, 1]",
                "integrate_ode(old_decay, {1}, 0, {1}, {p}, {0.5}, {4})[1, 1]",
                "integrate_ode_bdf(old_decay, {1}, 0, {1}, {p}, {0.5}, {4}, 1e-9, 1e-9, 1e4)[1, 1]",
                "solve_newton(gap, [0.5]', p)[1]",
                "solve_powell_tol(gap, [0.5]', 1e-9, 1e-9, 100, p)[1]",
                "algebra_solver(old_gap, [0.5]', [p]', {0.5}, {4})[1]",
                "integrate_1d(height, 0, 1, {p}, {0.5}, {4}, 1e-8)")) {
            Posterior posterior =
                    Runs.bind("functions {" + functions + "} parameters { real p; } model { target += " + call + "; }");
            assertThat(Runs.density(posterior, 0.5))
                    .as(call)
                    .containsExactly(new double[] {Math.exp(-1), -2 * Math.exp(-1)}, within(1e-5));
        }
    }

    @Test
    void aSolverInTransformedDataSeesWhatAVariableHoldsAtTheCall() {
        Posterior posterior = Runs.bind("""
                functions { vector gap(vector y, vector a) { return y - a; } }
                transformed data {
                  vector[1] a = [2]';
                  vector[1] root = solve_newton(gap, [0]', a);
                  a[1] = 3;
                }
                generated quantities { real x = root[1]; }
                """);
        Runs.assertHolds(Runs.draw(posterior), "x", 2);
    }

    @Test
    void aSolverRefusesAFunctionOfTheWrongShapeAndSettingsThatAreNotData() {
        String start =
                "functions { vector f(real t, vector y) { return y; } } parameters { real p; } model { target += ";
        assertThatThrownBy(() -> Stan.parse(start + "solve_newton(f, [1]'); }"))
                .hasMessageContaining("((vector, ...) => vector, vector, ...) => vector");
        assertThatThrownBy(() -> Stan.parse(start + "ode_rk45_tol(f, [1]', 0, {1}, p, 1, 9)[1]; }"))
                .hasMessageContaining("argument 5 of ode_rk45_tol must be data");
    }
}
