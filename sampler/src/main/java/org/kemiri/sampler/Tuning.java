package org.kemiri.sampler;

/** What warm-up learned. {@link HamiltonianSampler#withTuning} starts another chain from it. */
public record Tuning(double stepSize, InverseMetric inverseMetric) {}
