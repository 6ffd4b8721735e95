package org.kemiri;

import static org.kemiri.Expr.termOf;

import org.kemiri.internal.dsl.LawTerms;
import org.kemiri.internal.dsl.Specification;

/** A distribution of real numbers, vectors or matrices. */
public final class Continuous extends Distribution<Continuous> {
    Continuous(Specification specification) {
        super(specification);
    }

    @Override
    Continuous like(Specification changed) {
        return new Continuous(changed);
    }

    /** Truncates to values of at least the bound, and normalises again, also when the bound is a parameter. */
    public Continuous above(double bound) {
        return like(LawTerms.truncated(specification.partOf("above"), termOf(bound), true));
    }

    /** See {@link #above(double)}. */
    public Continuous above(Expr bound) {
        return like(LawTerms.truncated(specification.partOf("above"), termOf(bound), true));
    }

    /** Truncates to values of at most the bound, and normalises again. */
    public Continuous below(double bound) {
        return like(LawTerms.truncated(specification.partOf("below"), termOf(bound), false));
    }

    /** See {@link #below(double)}. */
    public Continuous below(Expr bound) {
        return like(LawTerms.truncated(specification.partOf("below"), termOf(bound), false));
    }

    /** A measurement that reads as the limit whenever the true value is above it. */
    public Continuous censoredAbove(double limit) {
        return like(LawTerms.censored(specification.partOf("censoredAbove"), termOf(limit), false));
    }

    /** See {@link #censoredAbove(double)}. */
    public Continuous censoredAbove(Expr limit) {
        return like(LawTerms.censored(specification.partOf("censoredAbove"), termOf(limit), false));
    }

    /** A measurement that reads as the limit whenever the true value is below it. */
    public Continuous censoredBelow(double limit) {
        return like(LawTerms.censored(specification.partOf("censoredBelow"), termOf(limit), true));
    }

    /** See {@link #censoredBelow(double)}. */
    public Continuous censoredBelow(Expr limit) {
        return like(LawTerms.censored(specification.partOf("censoredBelow"), termOf(limit), true));
    }

    /**
     * Where a flag is 1, the true value is known only to exceed the one recorded, as for a survivor. Such a model
     * predicts true values, but cannot simulate its own data.
     */
    public Continuous censoredWhere(Ints flags) {
        return like(LawTerms.censoredWhere(specification.partOf("censoredWhere"), termOf(flags)));
    }

    /** A vector of independent draws, sorted so that it increases. */
    public Continuous ordered() {
        return like(LawTerms.sorted(specification.partOf("ordered")));
    }

    /**
     * Has the sampler move {@code (value - location) / scale}, which suits groups that have little data. The posterior
     * and the parameter's meaning stay the same.
     */
    public Continuous nonCentred() {
        return like(new Specification(specification.law(), true, null, specification.allowsMissing()));
    }

    /** Like {@link #nonCentred()}, and keeps the standardised values in the draws under this name. */
    public Continuous nonCentred(String standardName) {
        return like(new Specification(specification.law(), true, standardName, specification.allowsMissing()));
    }
}
