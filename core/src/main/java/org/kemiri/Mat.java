package org.kemiri;

import org.kemiri.internal.model.Term;

/** A matrix. */
public final class Mat extends Expr {
    Mat(Term term) {
        super(term);
    }
}
