package org.kemiri;

import org.kemiri.internal.model.Term;

/** Positions in another dim. */
public final class Index extends Expr {
    Index(Term term) {
        super(term);
    }
}
