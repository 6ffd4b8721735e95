package org.kemiri;

import static org.kemiri.Implementation.LANGUAGE;

import org.kemiri.internal.spi.Language.Quantity;

/** Integers along one dim, such as counts or flags. */
public final class Ints extends Expr {
    Ints(Quantity term) {
        super(term);
    }

    /** The same numbers, for arithmetic. */
    public Vec toVec() {
        return new Vec(apply("real"));
    }

    /** For each row of the index, the element that it points to. */
    public Ints at(Index index) {
        return new Ints(LANGUAGE.gather(term, termOf(index), index.range()));
    }
}
