package org.kemiri.sampler.parts;

/** The warm-up of one chain. After the last planned iteration, the chain keeps the settings that it was left with. */
@FunctionalInterface
public interface Tuner {
    /** Makes a tuner for each chain. */
    @FunctionalInterface
    interface Factory {
        /** @param iterations how many calls of {@link #iterate} are planned */
        Tuner newTuner(Tunable chain, int iterations);
    }

    /** Takes one transition and learns from it. Returns how many iterations it asks to add to the plan. */
    int iterate();
}
