package org.kemiri.sampler.internal.adapt;

/** What a tuner is to learn: the API's {@code MetricKind}, name for name. */
public enum MetricForm {
    AUTO,
    UNIT,
    DIAGONAL,
    LOW_RANK,
    DENSE
}
