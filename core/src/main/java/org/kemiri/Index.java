package org.kemiri;

import org.kemiri.internal.dsl.Axis;
import org.kemiri.internal.dsl.Formulas;
import org.kemiri.internal.dsl.Term;

/**
 * For each position of one dim, a position of another: each patient's clinic. It can be given as labels, or as numbers
 * that count from 0 in Java and from 1 in files and draws.
 */
public final class Index extends Expr {
    private final Axis range;

    Index(Term term, Axis range) {
        super(term);
        this.range = range;
    }

    /** Follows nested groups: with each school's district, {@code district.at(school)} is each pupil's district. */
    public Index at(Index index) {
        return new Index(Formulas.gather(term, termOf(index), index.range), range);
    }

    Axis range() {
        return range;
    }
}
