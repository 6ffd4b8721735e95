package org.kemiri.sampler;

import java.util.Arrays;
import java.util.List;
import org.kemiri.sampler.internal.diagnose.EnergyMixing;

/**
 * The warning signs of one chain after warm-up, over all its iterations, kept or thinned away.
 *
 * @param saturations iterations that reached the limit on tree depth
 * @param eBfmi how well fresh momenta move the chain between energies (Betancourt 2016); under 0.3 is poor, and NaN
 *     means that the sampler has no energy
 * @param measures what warm-up did about hard geometry, a sentence for each
 * @param findings what the chain saw that its draws do not show
 */
public record ChainHealth(
        long iterations,
        long divergences,
        long saturations,
        double eBfmi,
        List<String> measures,
        List<Problem> findings) {
    public ChainHealth {
        measures = List.copyOf(measures);
        findings = List.copyOf(findings);
    }

    /** With no measures and no findings. */
    public ChainHealth(long iterations, long divergences, long saturations, double eBfmi) {
        this(iterations, divergences, saturations, eBfmi, List.of(), List.of());
    }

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
