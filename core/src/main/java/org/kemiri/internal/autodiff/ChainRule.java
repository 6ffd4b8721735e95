package org.kemiri.internal.autodiff;

import org.kemiri.internal.ir.Node;

/** How a backward sweep multiplies an adjoint by a partial derivative. Where both are finite, the rules agree. */
public enum ChainRule {
    /** The product, which is NaN where infinity meets zero. */
    PLAIN,

    /**
     * A zero factor wins, and an infinite partial derivative counts as zero. A value that stays at a singularity as the
     * parameters move, like {@code v * t} under a root where {@code t} is 0, is a constant, and so has no derivative to
     * pass on. Unlike a product in which zero merely wins, this makes no infinite adjoint for a sum to cancel.
     */
    CAREFUL;

    /** @param guarded whether the adjoint may be 0 because a selection leaves the value out */
    Node product(Node adjoint, Node partial, boolean guarded) {
        if (this == PLAIN || (partial.isConstant() && partial.constant() != 0 && Double.isFinite(partial.constant()))) {
            return guarded ? adjoint.scale(partial) : adjoint.times(partial);
        }
        Node inert = partial.eq(0).or(partial.abs().eq(Double.POSITIVE_INFINITY));
        return Node.select(inert, Node.of(0.0), adjoint.scale(partial));
    }
}
