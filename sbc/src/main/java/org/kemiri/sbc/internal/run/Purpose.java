package org.kemiri.sbc.internal.run;

import java.util.random.RandomGenerator;
import org.kemiri.sampler.internal.Streams;

/** What a random stream is for. Each simulation has its own of each, so that no use of randomness shifts another. */
public enum Purpose {
    SIMULATE,
    BIND,
    FIT,
    RECORD,
    TIES,
    PROBE,
    LONG_FIT,
    /** Derived from {@link #BIND}, so that a supplied generator and the model share no draws in transformed data. */
    BIND_GENERATOR;

    public long seed(long seed, long number) {
        return Streams.derive(Streams.derive(seed, number), ordinal());
    }

    public RandomGenerator rng(long seed, long number) {
        return Streams.of(seed(seed, number), 0);
    }
}
