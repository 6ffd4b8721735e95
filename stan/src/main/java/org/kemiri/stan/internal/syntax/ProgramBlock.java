package org.kemiri.stan.internal.syntax;

import java.util.Locale;

/** The blocks of a program, in the order in which they must appear. */
public enum ProgramBlock {
    FUNCTIONS,
    DATA,
    TRANSFORMED_DATA,
    PARAMETERS,
    TRANSFORMED_PARAMETERS,
    MODEL,
    GENERATED_QUANTITIES;

    /** Whether the block holds declarations without values, and nothing else. */
    boolean onlyDeclares() {
        return this == DATA || this == PARAMETERS;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
