package org.kemiri.stan;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Hypergeometric functions on and near the edge of their series' reach, against identities. */
class HypergeometricEdgesTest {
    @Test
    void gaussSumAtOne() {
        Formula.of("", "p * hypergeometric_2F1(0.3, 0.7, 2.5, 1)").has(1, 1.14802, 1.14802, 1e-5);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        hypergeometric_2F1(p, 0.7, 2.5, 1); tgamma(2.5) * tgamma(1.8 - p) / tgamma(2.5 - p) / tgamma(1.8)
        hypergeometric_2F1(p, 0.7, 1.01, 1); tgamma(1.01) * tgamma(0.31 - p) / tgamma(1.01 - p) / tgamma(0.31)
        hypergeometric_2F1(20, 30, 51 + p, 1); exp(lgamma(51 + p) + lgamma(1 + p) - lgamma(31 + p) - lgamma(21 + p))
        hypergeometric_2F1(-2, p, -0.5, 1); (-0.5 - p) * (0.5 - p) / -0.25
        hypergeometric_2F1(-2, 1, 3, p + 0.7); 1 - 2 * (p + 0.7) / 3 + square(p + 0.7) / 6
        hypergeometric_2F1(1, 1, 2, 1 - p * 1e-9); -log1m(1 - p * 1e-9) / (1 - p * 1e-9)
        hypergeometric_2F1(p, 4, 4, 1 - 2 ^ -30); 2 ^ (30 * p)
        hypergeometric_2F1(0.5, 1, 1.5, -1e12 * p); atan(1e6 * sqrt(p)) / (1e6 * sqrt(p))
        hypergeometric_3F2({1, 1, p}, {2, 2 + p}, 1); (1 + p) / (p - 1) * (digamma(1 + p) - digamma(2))
        hypergeometric_3F2({p, 0.7, 5}, {2.5, 5}, 1); hypergeometric_2F1(p, 0.7, 2.5, 1)
        hypergeometric_pFq({p, 1}, {1.2}, -1); hypergeometric_2F1(p, 1, 1.2, -1)
        hypergeometric_pFq({1, 1}, {2.5}, p - 1.3); hypergeometric_2F1(1, 1, 2.5, p - 1.3)
        """)
    void matchesAnIdentity(String expression, String identity) {
        Formula.of("", expression).matches(Formula.of("", identity), 0.3, 1e-8);
    }

    @Test
    void aSumThatDivergesIsRejected() {
        Formula.of("", "hypergeometric_2F1(1, 1, 2 - p, 1)").rejects(0.3, "does not converge");
    }
}
