package org.kemiri.sampler;

/** The form of the metric that warm-up learns. */
public enum MetricKind {
    /** Diagonal, low-rank or dense, whichever the draws call for. Windowed adaptation takes it as diagonal. */
    AUTO,
    /** The identity; only the step size is learned. */
    UNIT,
    DIAGONAL,
    /** Like {@link #AUTO}, but keeping every direction found, whatever it costs per step. Needs Fisher adaptation. */
    LOW_RANK,
    DENSE
}
