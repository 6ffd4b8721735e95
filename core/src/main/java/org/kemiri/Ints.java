package org.kemiri;

import org.kemiri.internal.dsl.Formulas;
import org.kemiri.internal.dsl.Term;

/** Integers along one dim, such as counts or flags. */
public final class Ints extends Expr {
    Ints(Term term) {
        super(term);
    }

    /** The same numbers, for arithmetic. */
    public Vec toVec() {
        return new Vec(Formulas.map("real", term, x -> x));
    }

    /** For each row of the index, the element that it points to. */
    public Ints at(Index index) {
        return new Ints(Formulas.gather(term, termOf(index), index.range()));
    }
}
