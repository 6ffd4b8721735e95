package org.kemiri.internal.audit;

/**
 * A part of a likelihood whose total mass should not depend on the parameters.
 *
 * @param output the generator's output that holds its logarithm
 * @param message what to say, with the source, if it does
 */
public record Mass(Kind kind, String output, String message) {
    /** How the message about a weighted likelihood ends its first line. */
    public static final String WEIGHTED_NOTE = "so it is no distribution that data could be drawn from";

    public enum Kind {
        TERMS,
        /** Terms that data multiply, which is deliberate. */
        WEIGHTED,
        /** A density less what the declared bounds of its data cut off. */
        BOUNDED
    }
}
