package org.kemiri.internal.autodiff;

import org.kemiri.internal.ir.Node;

/** How a backward sweep multiplies an adjoint by a partial derivative. Where both are finite, the rules agree. */
public enum ChainRule {
    /** The product, which is NaN where infinity meets zero. */
    PLAIN,

    /**
     * A partial derivative that is not finite counts as zero. A value that stays at a singularity as the parameters move,
     * like {@code v * t} under a root where {@code t} is 0, is a constant, and so has no derivative to pass on. Unlike a
     * product in which zero wins, this makes no infinite adjoint for a sum to cancel or a routine to meet.
     */
    CAREFUL;

    /** @param guarded whether the adjoint may be 0 because a selection leaves the value out */
    Node product(Node adjoint, Node partial, boolean guarded) {
        if (this == CAREFUL) {
            return adjoint.times(Node.select(partial.abs().lt(Double.POSITIVE_INFINITY), partial, Node.of(0.0)));
        }
        return guarded ? adjoint.scale(partial) : adjoint.times(partial);
    }
}
