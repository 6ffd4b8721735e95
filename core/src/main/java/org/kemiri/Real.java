package org.kemiri;

import org.kemiri.internal.model.Term;

/** One real number. */
public final class Real extends Expr {
    Real(Term term) {
        super(term);
    }
}
