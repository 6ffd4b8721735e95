package org.kemiri;

import static org.kemiri.Implementation.LANGUAGE;

import org.kemiri.internal.spi.Language.Grouping;
import org.kemiri.internal.spi.Language.Quantity;
import org.kemiri.internal.spi.Language.Size;

/**
 * For each position of one dim, a position of another: each patient's clinic. It can be given as labels, or as numbers
 * that count from 0 in Java and from 1 in files and draws.
 */
public final class Index extends Expr {
    private final Size range;

    Index(Quantity term, Size range) {
        super(term);
        this.range = range;
    }

    /** Follows nested groups: with each school's district, {@code district.at(school)} is each pupil's district. */
    public Index at(Index index) {
        return new Index(LANGUAGE.gather(term, termOf(index), index.range), range);
    }

    Grouping grouping() {
        return new Grouping(range, term);
    }

    Size range() {
        return range;
    }
}
