package org.kemiri.sampler;

import java.util.List;

/**
 * Something wrong with a fit, in plain words.
 *
 * @param serious whether it makes the draws untrustworthy; otherwise it is only worth knowing
 * @param quantities the printed names of those most involved, worst first
 */
public record Problem(Kind kind, boolean serious, String description, String advice, List<String> quantities) {
    /** The diagnostic that found the problem. */
    public enum Kind {
        TOO_FEW_DRAWS,
        STUCK,
        DIVERGENCES,
        CHAINS_DISAGREE,
        LOW_ESS,
        LOW_E_BFMI,
        TREE_DEPTH,
        NOT_FINITE,
        IDENTICAL_CHAINS,
        /** An approximation differs from the posterior, or cannot be compared with it. */
        POOR_APPROXIMATION,
        /** The search for an approximation stopped short, or ended in different places. */
        NOT_CONVERGED,
        /** A search found a mode that some chain never visited. */
        OTHER_MODE,
        /** Most divergences are at the edge of the region where the density is defined. */
        WALL
    }

    public Problem {
        quantities = List.copyOf(quantities);
    }

    @Override
    public String toString() {
        return description + " " + advice;
    }
}
