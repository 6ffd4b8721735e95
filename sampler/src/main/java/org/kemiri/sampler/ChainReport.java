package org.kemiri.sampler;

import java.time.Duration;
import java.util.Optional;

/**
 * What one chain cost and learned.
 *
 * @param id the chain's number, from 1 by default
 * @param gradients every evaluation of the density, warm-up included
 */
public record ChainReport(
        int id,
        int warmupIterations,
        long gradients,
        Duration warmupTime,
        Duration samplingTime,
        Optional<Tuning> tuning,
        ChainHealth health) {}
