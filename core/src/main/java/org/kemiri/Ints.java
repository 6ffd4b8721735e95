package org.kemiri;

import org.kemiri.internal.model.Term;

/** Integers along one dim. */
public final class Ints extends Expr {
    Ints(Term term) {
        super(term);
    }
}
