package org.kemiri.stan.internal.lower;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.kemiri.DataException;
import org.kemiri.KemiriException;
import org.kemiri.Posterior;
import org.kemiri.Values;
import org.kemiri.stan.Stan;

class MessagesTest {
    private static Posterior model(String statements) {
        return Runs.bind("parameters { real p; }\nmodel {\n" + statements + "}");
    }

    private static void assertEndsTheRun(String statements, String message) {
        assertThatThrownBy(() -> Runs.density(model(statements), 2))
                .isInstanceOf(KemiriException.class)
                .hasMessageContaining("model.stan:3")
                .hasMessageContaining(message);
    }

    @Test
    void aBadIndexEndsTheRun() {
        String v = "vector[2] v = [p, p]';";
        assertEndsTheRun(v + "for (n in 1:2) target += v[n + 1];", "index 3 is outside 1:2 in v[n + 1]");
        assertEndsTheRun(v + "for (n in 1:2) target += v[n - 1];", "index 0 is outside 1:2 in v[n - 1]");
        assertEndsTheRun(v + "target += v[{1, 5}][1];", "index 5 is outside 1:2 in v[{1, 5}]");
        assertEndsTheRun(v + "int unset; target += v[2:unset];", "range 2:-2147483648 is outside 1:2");
        assertEndsTheRun(v + "v[0:1] = v;", "range 0:1 is outside 1:2");
        assertEndsTheRun("matrix[3, 2] m; m[1, 3] = p;", "index 3 is outside 1:2 in m[1, 3], dimension 2");
    }

    @Test
    void aBadSizeEndsTheRun() {
        assertEndsTheRun("vector[3] v = [p, p]';", "v has size 3, but the value assigned to it has size 2");
        assertEndsTheRun("matrix[2, 2] m; m[1] = [p];", "m[1] has size 2, but the value assigned to it has size 1");
        assertEndsTheRun("target += [[p], [p, p]];", "element 2 of this literal has size 2");
        assertEndsTheRun("vector[-1] v;", "v: a size must be at least 0, but is -1");
        assertEndsTheRun("matrix[65536, 65536] m;", "past the limit");
    }

    @Test
    void absurdOutputsAreRefusedWhileBinding() {
        assertThatThrownBy(() -> Runs.bind("parameters { array[65536] vector[65536] v; }"))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("v has sizes [65536, 65536], past the limit");
    }

    @Test
    void fatalErrorEndsTheRunWhileRejectGivesDensityZero() {
        assertEndsTheRun("if (p > 1) fatal_error(\"{} is \", 1 + 1);", "{} is 2");
        Posterior posterior = model("if (p > 1) reject(\"too big: \", p);");
        assertThat(Runs.density(posterior, 0.5)[0]).isZero();
        assertThat(Runs.density(posterior, 1.5)[0]).isEqualTo(Double.NEGATIVE_INFINITY);
        assertThat(posterior.explain(Runs.at(1.5))).contains("model.stan:3: too big: 1.5");
    }

    @Test
    void aBadArgumentIsShownWithItsStatementAndItsCaller() {
        Posterior posterior = Runs.bind("""
                functions { real f(real s) { return normal_lpdf(0 | 0, s); } }
                parameters { real p; }
                model { target += f(p); }
                """);
        assertThat(posterior.explain(Runs.at(-1.5)).orElseThrow())
                .contains("normal_lpdf(0 | 0, s) (model.stan:1, called from model.stan:3)", "-1.5");
    }

    @Test
    void constraintsAreCheckedWhenTheirBlockEnds() {
        Posterior posterior = Runs.bind("""
                parameters { real p; }
                transformed parameters { vector<lower=0>[2] q = [-1, -1]'; q = [1, p]'; }
                generated quantities { real first = 1; real<upper=2> second = p; }
                """);
        assertThat(posterior.explain(Runs.at(-0.5))).contains("model.stan:2: q[2] is -0.5, but must be at least 0.0");
        Runs.assertHolds(Runs.draw(posterior, 1), "second", 1);
        Values kept = Runs.draw(posterior, 3);
        Runs.assertHolds(kept, "q", 1, 3);
        assertThat(kept.get("first").get(0)).isNaN();
    }

    @Test
    void aFailureInTheDataBlocksRefusesTheData() {
        Values data = Values.empty().with("n", -1);
        assertThatThrownBy(() -> Runs.bind("data { int<lower=0> n; }", data))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("n is -1, but must be at least 0");
        assertThatThrownBy(() -> Runs.bind("data { int n; } transformed data { reject(\"no \", n); }", data))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("no -1");
    }

    @Test
    void printWritesContainersAsStanDoesAndOnlyOnceInAGradient() {
        List<String> lines = new ArrayList<>();
        Posterior posterior = Stan.parse("""
                functions { real f(real x, int n) { print(n); return n == 1 ? x : x * f(x, n - 1); } }
                parameters { real p; }
                model { profile("all") { print("p=", [[p, 0.5], [1.5, 2.5]], {(1, {2, 3})}); target += f(p, 2); } }
                """).compile().bind(Values.empty(), 0, lines::add);
        Runs.evaluate(posterior, Runs.at(0.25));
        assertThat(lines).containsExactly("p=[[0.25,0.5],[1.5,2.5]][(1,[2,3])]", "2", "1");
    }
}
