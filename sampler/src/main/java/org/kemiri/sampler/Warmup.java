package org.kemiri.sampler;

import java.util.OptionalInt;
import org.kemiri.sampler.internal.Require;

/** How long a chain adapts before its draws count. */
public final class Warmup {
    private static final Warmup AUTOMATIC = new Warmup(OptionalInt.empty());

    private final OptionalInt iterations;

    private Warmup(OptionalInt iterations) {
        this.iterations = iterations;
    }

    /** The sampler's own length, which a chain that has not settled may extend. */
    public static Warmup automatic() {
        return AUTOMATIC;
    }

    /** Exactly this many iterations. */
    public static Warmup of(int iterations) {
        return new Warmup(OptionalInt.of(Require.atLeast(0, iterations, "the number of warm-up iterations")));
    }

    /** Empty if automatic. */
    public OptionalInt iterations() {
        return iterations;
    }

    @Override
    public String toString() {
        return iterations.isPresent() ? Integer.toString(iterations.getAsInt()) : "automatic";
    }
}
