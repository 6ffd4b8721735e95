package org.kemiri.sampler.internal;

import java.util.SplittableRandom;

/** Random streams that depend on a seed and on keys such as a chain's number, and on nothing else. */
public final class Streams {
    private Streams() {}

    /** A seed whose stream is unrelated to that of {@code seed}, of nearby seeds and of other keys. */
    public static long derive(long seed, long key) {
        return new SplittableRandom(new SplittableRandom(seed).nextLong() + key).nextLong();
    }

    public static SplittableRandom of(long seed, long key) {
        // Splitting also picks the increment, so that two streams are not stretches of one cycle.
        return new SplittableRandom(derive(seed, key)).split();
    }
}
