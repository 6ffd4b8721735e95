package org.kemiri.sampler;

import java.util.Arrays;
import org.kemiri.sampler.internal.diagnose.EnergyMixing;

/**
 * The warning signs of one chain after warm-up, over all its iterations, kept or thinned away.
 *
 * @param saturations iterations that reached the limit on tree depth
 * @param eBfmi how well fresh momenta move the chain between energies (Betancourt 2016); under 0.3 is poor, and NaN
 *     means that the sampler has no energy
 */
public record ChainHealth(long iterations, long divergences, long saturations, double eBfmi) {
    /** From one chain's {@code divergent__}, {@code treedepth__} and {@code energy__} columns. */
    public static ChainHealth of(double[] divergent, double[] treeDepth, int maxDepth, double[] energy) {
        EnergyMixing mixing = new EnergyMixing();
        Arrays.stream(energy).forEachOrdered(mixing::add);
        return new ChainHealth(
                divergent.length,
                Arrays.stream(divergent).filter(flag -> flag != 0).count(),
                Arrays.stream(treeDepth).filter(depth -> depth >= maxDepth).count(),
                mixing.eBfmi());
    }
}
