package org.kemiri;

import static org.kemiri.Expr.termOf;

import org.kemiri.internal.spi.Language.Rule;

/** A distribution of integers. A parameter that has it is summed out. */
public sealed class Discrete extends Distribution<Discrete> permits CustomDiscrete {
    Discrete() {
        super(null);
    }

    Discrete(Rule rule) {
        super(rule);
    }

    @Override
    final Discrete like(Rule changed) {
        return new Discrete(changed);
    }

    /** Truncates to values of at least the bound, and normalises again, also when the bound is a parameter. */
    public final Discrete above(double bound) {
        return within("above", termOf(bound));
    }

    /** See {@link #above(double)}. */
    public final Discrete above(Expr bound) {
        return within("above", termOf(bound));
    }

    /** Truncates to values of at most the bound, and normalises again. */
    public final Discrete below(double bound) {
        return within("below", termOf(bound));
    }

    /** See {@link #below(double)}. */
    public final Discrete below(Expr bound) {
        return within("below", termOf(bound));
    }

    /** Is 0 with the given probability, and otherwise follows this distribution. */
    public final Discrete zeroInflated(double probability) {
        return within("zeroInflated", termOf(probability));
    }

    /** See {@link #zeroInflated(double)}. */
    public final Discrete zeroInflated(Expr probability) {
        return within("zeroInflated", termOf(probability));
    }

    /** Is 0 with the given probability, and otherwise follows this distribution, truncated to at least 1. */
    public final Discrete hurdle(double probability) {
        return within("hurdle", termOf(probability));
    }

    /** See {@link #hurdle(double)}. */
    public final Discrete hurdle(Expr probability) {
        return within("hurdle", termOf(probability));
    }
}
