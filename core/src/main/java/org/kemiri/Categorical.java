package org.kemiri;

import org.kemiri.internal.spi.Language.Rule;

/** A distribution over the positions of a dim. A variable that has it is an {@link Index}. */
public final class Categorical extends Distribution<Categorical> {
    Categorical(Rule rule) {
        super(rule);
    }

    @Override
    Categorical like(Rule changed) {
        return new Categorical(changed);
    }
}
