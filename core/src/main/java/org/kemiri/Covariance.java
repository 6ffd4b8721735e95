package org.kemiri;

import org.kemiri.internal.spi.Language.Quantity;

/** How the values of a Gaussian process go together, by the distance between their points. Immutable. */
public final class Covariance {
    final String shape;
    final Quantity sd;
    final Quantity length;

    Covariance(String shape, Real sd, Real length) {
        this.shape = shape;
        this.sd = Expr.termOf(sd);
        this.length = Expr.termOf(length);
    }
}
