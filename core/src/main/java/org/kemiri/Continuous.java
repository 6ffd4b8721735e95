package org.kemiri;

import static org.kemiri.Expr.termOf;

import org.kemiri.internal.spi.Language.Rule;

/** A distribution of real numbers, vectors or matrices. */
public final class Continuous extends Distribution<Continuous> {
    Continuous(Rule rule) {
        super(rule);
    }

    @Override
    Continuous like(Rule changed) {
        return new Continuous(changed);
    }

    /** Truncates to values of at least the bound, and normalises again, also when the bound is a parameter. */
    public Continuous above(double bound) {
        return within("above", termOf(bound));
    }

    /** See {@link #above(double)}. */
    public Continuous above(Expr bound) {
        return within("above", termOf(bound));
    }

    /** Truncates to values of at most the bound, and normalises again. */
    public Continuous below(double bound) {
        return within("below", termOf(bound));
    }

    /** See {@link #below(double)}. */
    public Continuous below(Expr bound) {
        return within("below", termOf(bound));
    }

    /** A measurement that reads as the limit whenever the true value is above it. */
    public Continuous censoredAbove(double limit) {
        return within("censoredAbove", termOf(limit));
    }

    /** See {@link #censoredAbove(double)}. */
    public Continuous censoredAbove(Expr limit) {
        return within("censoredAbove", termOf(limit));
    }

    /** A measurement that reads as the limit whenever the true value is below it. */
    public Continuous censoredBelow(double limit) {
        return within("censoredBelow", termOf(limit));
    }

    /** See {@link #censoredBelow(double)}. */
    public Continuous censoredBelow(Expr limit) {
        return within("censoredBelow", termOf(limit));
    }

    /**
     * Where a flag is 1, the true value is known only to exceed the one recorded, as for a survivor. Such a model
     * predicts true values, but cannot simulate its own data.
     */
    public Continuous censoredWhere(Ints flags) {
        return within("censoredWhere", termOf(flags));
    }

    /** A vector of independent draws, sorted so that it increases. */
    public Continuous ordered() {
        return within("ordered");
    }

    /**
     * Has the sampler move {@code (value - location) / scale}, which suits groups that have little data. The posterior
     * and the parameter's meaning stay the same.
     */
    public Continuous nonCentred() {
        return like(rule.nonCentred(null));
    }

    /** Like {@link #nonCentred()}, and keeps the standardised values in the draws under this name. */
    public Continuous nonCentred(String standardName) {
        return like(rule.nonCentred(standardName));
    }
}
