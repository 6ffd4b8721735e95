package org.kemiri.internal.dist;

import static org.kemiri.internal.ir.Special.STIRLING_ERROR;
import static org.kemiri.internal.math.Elementary.LOG_SQRT_TWO_PI;

import org.kemiri.internal.ir.Node;

/**
 * Densities near their modes, with the large terms cancelled on paper (Loader 2000). A gap is how far the expected value
 * lies above a count or a shape. Further out the plain formulas are good to a relative 1e-9, however large the shape.
 */
final class Saddlepoint {
    private static final double NEAR = 0x1p-8;

    /** Up to here the plain formulas are as good near the mode too, and much cheaper. */
    private static final double LARGE = 0x1p18;

    private Saddlepoint() {}

    static Node isLarge(Node count) {
        return count.gt(LARGE).rarely();
    }

    static Node isNeeded(Node count, Node gap) {
        return isLarge(count).and(isNear(count, gap));
    }

    static Node isNear(Node count, Node gap) {
        return gap.abs().lt(count.times(NEAR));
    }

    /** count log(1 + gap / count) - gap, where the gap is near. */
    static Node deviance(Node count, Node gap) {
        Node d = gap.times(count.reciprocal());
        Node series = Node.of(-1 / 6.0);
        for (int k = 5; k >= 2; k--) {
            series = series.times(d).plus((k % 2 == 0 ? -1.0 : 1.0) / k);
        }
        return gap.times(d).times(series);
    }

    /** log(x^a exp(-x) / gamma(a)), at x = a + gap. */
    static Node gamma(Node a, Node gap) {
        return deviance(a, gap).plus(gammaPeak(a));
    }

    static Node gammaPeak(Node a) {
        return a.log().times(0.5).minus(LOG_SQRT_TWO_PI).minus(STIRLING_ERROR.of(a));
    }

    /** The log Poisson mass of n at a mean of n + gap. */
    static Node poisson(Node n, Node gap) {
        return deviance(n, gap).plus(gammaPeak(n).minus(n.log()));
    }

    /** log(x^a (1 - x)^b / beta(a, b)), at x (a + b) = a + gap. */
    static Node beta(Node a, Node b, Node gap) {
        return deviance(a, gap).plus(deviance(b, gap.negate())).plus(betaPeak(a, b));
    }

    static Node betaPeak(Node a, Node b) {
        Node errors = STIRLING_ERROR.of(a.plus(b)).minus(STIRLING_ERROR.of(a)).minus(STIRLING_ERROR.of(b));
        return a.log().minus(a.div(b).log1p()).times(0.5).minus(LOG_SQRT_TWO_PI).plus(errors);
    }

    /** The log binomial mass where successes + gap are expected. */
    static Node binomial(Node successes, Node failures, Node gap) {
        return beta(successes, failures, gap)
                .plus(successes.reciprocal().plus(failures.reciprocal()).log());
    }
}
