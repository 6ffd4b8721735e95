package org.kemiri.internal.math;

import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;

/** A {@link SplittableRandom} that keeps its normal sampler, which costs more to make than to draw from. */
public final class RandomStream implements RandomGenerator {
    private final SplittableRandom bits;
    final ZigguratSampler.NormalizedGaussian normal;

    public RandomStream(long seed) {
        bits = new SplittableRandom(seed);
        normal = ZigguratSampler.NormalizedGaussian.of(bits::nextLong);
    }

    @Override
    public long nextLong() {
        return bits.nextLong();
    }
}
