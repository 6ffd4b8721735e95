package org.kemiri;

import static org.kemiri.Expr.termOf;

import org.kemiri.internal.spi.Language.Rule;

/** A distribution of integers. It can be observed, but no parameter can have it. */
public final class Discrete extends Distribution<Discrete> {
    Discrete(Rule rule) {
        super(rule);
    }

    @Override
    Discrete like(Rule changed) {
        return new Discrete(changed);
    }

    /** Truncates to values of at least the bound, and normalises again, also when the bound is a parameter. */
    public Discrete above(double bound) {
        return within("above", termOf(bound));
    }

    /** See {@link #above(double)}. */
    public Discrete above(Expr bound) {
        return within("above", termOf(bound));
    }

    /** Truncates to values of at most the bound, and normalises again. */
    public Discrete below(double bound) {
        return within("below", termOf(bound));
    }

    /** See {@link #below(double)}. */
    public Discrete below(Expr bound) {
        return within("below", termOf(bound));
    }

    /** Is 0 with the given probability, and otherwise follows this distribution. */
    public Discrete zeroInflated(double probability) {
        return within("zeroInflated", termOf(probability));
    }

    /** See {@link #zeroInflated(double)}. */
    public Discrete zeroInflated(Expr probability) {
        return within("zeroInflated", termOf(probability));
    }
}
