package org.kemiri.internal.dist;

import static org.kemiri.internal.ir.Special.LBETA;
import static org.kemiri.internal.ir.Special.LOG_RISING_EXCESS;

import org.kemiri.internal.ir.Node;

/** The ratios of gamma functions in compound count distributions, accurate whichever argument is huge. */
final class GammaRatios {
    private GammaRatios() {}

    /** log(gamma(r + n) / (gamma(r) n!)): the number of multisets of size n from r kinds. */
    static Node logMultisets(Node r, Node n) {
        return Node.select(n.eq(0), Family.ZERO, LBETA.of(r, n).plus(n.log()).negate());
    }

    /** log(beta(x + n, m) / beta(x, m)), the log of the nth moment of a beta variate. It is symmetric in m and n. */
    static Node logBetaMoment(Node x, Node m, Node n) {
        Node small = m.min(n);
        Node large = n.max(m);
        Node excess = LOG_RISING_EXCESS.of(x, small).minus(LOG_RISING_EXCESS.of(x.plus(large), small));
        return excess.minus(small.times(large.div(x).log1p()));
    }
}
