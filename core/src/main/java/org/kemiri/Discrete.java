package org.kemiri;

import static org.kemiri.Expr.termOf;

import org.kemiri.internal.dsl.LawTerms;
import org.kemiri.internal.dsl.Specification;

/** A distribution of integers. It can be observed, but no parameter can have it. */
public final class Discrete extends Distribution<Discrete> {
    Discrete(Specification specification) {
        super(specification);
    }

    @Override
    Discrete like(Specification changed) {
        return new Discrete(changed);
    }

    /** Truncates to values of at least the bound, and normalises again, also when the bound is a parameter. */
    public Discrete above(double bound) {
        return like(LawTerms.truncated(specification.partOf("above"), termOf(bound), true));
    }

    /** See {@link #above(double)}. */
    public Discrete above(Expr bound) {
        return like(LawTerms.truncated(specification.partOf("above"), termOf(bound), true));
    }

    /** Truncates to values of at most the bound, and normalises again. */
    public Discrete below(double bound) {
        return like(LawTerms.truncated(specification.partOf("below"), termOf(bound), false));
    }

    /** See {@link #below(double)}. */
    public Discrete below(Expr bound) {
        return like(LawTerms.truncated(specification.partOf("below"), termOf(bound), false));
    }

    /** Is 0 with the given probability, and otherwise follows this distribution. */
    public Discrete zeroInflated(double probability) {
        return like(LawTerms.zeroInflated(termOf(probability), specification.partOf("zeroInflated")));
    }

    /** See {@link #zeroInflated(double)}. */
    public Discrete zeroInflated(Expr probability) {
        return like(LawTerms.zeroInflated(termOf(probability), specification.partOf("zeroInflated")));
    }
}
