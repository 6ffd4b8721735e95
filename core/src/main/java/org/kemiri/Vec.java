package org.kemiri;

import org.kemiri.internal.model.Term;

/** Real numbers along one dim. */
public final class Vec extends Expr {
    Vec(Term term) {
        super(term);
    }
}
