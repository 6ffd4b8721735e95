package org.kemiri.stan;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.KemiriException;
import org.kemiri.Values;

/** Loops on the data alone, which the compiler moves to bind time. */
@Timeout(120)
class EndlessLoopsTest {
    @Test
    void oneInTheModelBlockIsGivenUp() {
        assertGivenUp("parameters { real m; } model { real q = 1; while (q > 0) q += 1; y ~ normal(m, q); }");
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(
            strings = {
                "parameters { real m; } transformed parameters { real q = spin(y) + m; } model { q ~ std_normal(); }",
                "parameters { real m; } model { for (i in 1:100) m ~ normal(spin(y * i), 1); }",
                "transformed data { real q = spin(y); } parameters { real m; } model { m ~ normal(q, 1); }"
            })
    void othersAreGivenUp(String blocks) {
        assertGivenUp(blocks);
    }

    private static void assertGivenUp(String blocks) {
        String program =
                "functions { real spin(real x) { real s = x; while (s == s) s = -s; return s; } } data { real y; } ";
        assertThatThrownBy(() -> Stan.parse(program + blocks)
                        .compile()
                        .bind(Values.empty().with("y", 1.0))
                        .newDensity()
                        .evaluate(new double[1], new double[1]))
                .isInstanceOf(KemiriException.class)
                .hasMessageContaining("does the loop end?");
    }
}
