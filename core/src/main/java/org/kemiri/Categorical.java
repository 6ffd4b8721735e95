package org.kemiri;

import org.kemiri.internal.dsl.Specification;

/** A distribution over the positions of a dim. Observing it gives an {@link Index}. */
public final class Categorical extends Distribution<Categorical> {
    Categorical(Specification specification) {
        super(specification);
    }

    @Override
    Categorical like(Specification changed) {
        return new Categorical(changed);
    }
}
