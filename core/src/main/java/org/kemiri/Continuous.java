package org.kemiri;

import static org.kemiri.Expr.termOf;

import org.kemiri.internal.spi.Language.Rule;

/** A distribution of real numbers, vectors or matrices. */
public sealed class Continuous extends Distribution<Continuous> permits CustomContinuous {
    Continuous() {
        super(null);
    }

    Continuous(Rule rule) {
        super(rule);
    }

    @Override
    final Continuous like(Rule changed) {
        return new Continuous(changed);
    }

    /** Truncates to values of at least the bound, and normalises again, also when the bound is a parameter. */
    public final Continuous above(double bound) {
        return within("above", termOf(bound));
    }

    /** See {@link #above(double)}. */
    public final Continuous above(Expr bound) {
        return within("above", termOf(bound));
    }

    /** Truncates to values of at most the bound, and normalises again. */
    public final Continuous below(double bound) {
        return within("below", termOf(bound));
    }

    /** See {@link #below(double)}. */
    public final Continuous below(Expr bound) {
        return within("below", termOf(bound));
    }

    /** A measurement that reads as the limit whenever the true value is above it. */
    public final Continuous censoredAbove(double limit) {
        return within("censoredAbove", termOf(limit));
    }

    /** See {@link #censoredAbove(double)}. */
    public final Continuous censoredAbove(Expr limit) {
        return within("censoredAbove", termOf(limit));
    }

    /** A measurement that reads as the limit whenever the true value is below it. */
    public final Continuous censoredBelow(double limit) {
        return within("censoredBelow", termOf(limit));
    }

    /** See {@link #censoredBelow(double)}. */
    public final Continuous censoredBelow(Expr limit) {
        return within("censoredBelow", termOf(limit));
    }

    /**
     * Where a flag is 1, the true value is known only to exceed the one recorded, as for a survivor. Such a model
     * predicts true values, but cannot simulate its own data.
     */
    public final Continuous censoredWhere(Ints flags) {
        return within("censoredWhere", termOf(flags));
    }

    /** Is exactly 0 with the given probability, and otherwise follows this distribution. */
    public final Continuous hurdle(double probability) {
        return within("hurdle", termOf(probability));
    }

    /** See {@link #hurdle(double)}. */
    public final Continuous hurdle(Expr probability) {
        return within("hurdle", termOf(probability));
    }

    /** A vector of independent draws, sorted so that it increases. */
    public final Continuous ordered() {
        return within("ordered");
    }

    /**
     * Has the sampler move {@code (value - location) / scale}, which suits groups that have little data. The posterior
     * and the parameter's meaning stay the same.
     */
    public final Continuous nonCentred() {
        return like(rule().nonCentred(null));
    }

    /** Like {@link #nonCentred()}, and keeps the standardised values in the draws under this name. */
    public final Continuous nonCentred(String standardName) {
        return like(rule().nonCentred(standardName));
    }
}
