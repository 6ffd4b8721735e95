package org.kemiri;

import org.kemiri.internal.dsl.LawTerm;
import org.kemiri.internal.dsl.Specification;

/**
 * A distribution, to give to {@code param} or {@code observe}. Arguments that are vectors give each element its own.
 * Immutable.
 *
 * @param <D> the kind of distribution
 */
public abstract sealed class Distribution<D extends Distribution<D>> permits Continuous, Discrete, Categorical {
    final Specification specification;

    Distribution(Specification specification) {
        this.specification = specification;
    }

    abstract D like(Specification changed);

    /**
     * Lets observed elements be missing (NaN, or null in a table). They leave the likelihood and are predicted: the draws
     * hold the variable with its gaps filled. If other distributions depend on the variable, or it is a series, its
     * missing elements are parameters, named {@code NAME_missing}.
     */
    public final D allowMissing() {
        return like(
                new Specification(specification.law(), specification.nonCentred(), specification.standardName(), true));
    }

    final D like(LawTerm law) {
        return like(new Specification(law));
    }

    @Override
    public final String toString() {
        return specification.toString();
    }
}
