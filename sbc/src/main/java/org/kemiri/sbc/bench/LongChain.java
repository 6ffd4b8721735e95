package org.kemiri.sbc.bench;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.kemiri.sampler.Chain;
import org.kemiri.sampler.Convergence;
import org.kemiri.sampler.Init;
import org.kemiri.sampler.Sampler;
import org.kemiri.sampler.Warmup;
import org.kemiri.sampler.internal.Vectors;

/**
 * The moments of one long chain. A kernel whose transitions depend on its past can pass a test of single transitions and
 * still sample the wrong distribution.
 */
final class LongChain {
    /** The iterations are averaged in this many blocks, whose autocorrelation gives the standard error. */
    private static final int BLOCKS = 1000;

    /** With fewer effective blocks, the standard error is itself too uncertain to judge by. */
    private static final int FEWEST_EFFECTIVE = 400;

    private LongChain() {}

    static List<Invariance.Score> scores(Sampler sampler, KnownTarget target, int iterations, long seed) {
        Chain chain = Chain.start(target, sampler, Init.random(), Warmup.automatic(), seed);
        double[] z = new double[target.dimension()];
        double[] means = new double[BLOCKS], variances = new double[BLOCKS];
        for (int block = 0; block < BLOCKS; block++) {
            for (int i = 0; i < iterations / BLOCKS; i++) {
                chain.advance(1);
                target.toScores(chain.position(), z);
                means[block] += z[0];
                variances[block] += Vectors.dot(z, z) - z.length;
            }
        }
        return Stream.of(
                        score(target, "a long chain's mean", means),
                        score(target, "a long chain's variance", variances))
                .flatMap(Optional::stream)
                .toList();
    }

    private static Optional<Invariance.Score> score(KnownTarget target, String statistic, double[] errors) {
        double ess = Math.min(BLOCKS, Convergence.ess(errors));
        double standardError = Math.sqrt(Vectors.variance(errors, 0, BLOCKS) / ess);
        return ess >= FEWEST_EFFECTIVE
                ? Optional.of(
                        new Invariance.Score(target.name(), statistic, Vectors.mean(errors, 0, BLOCKS) / standardError))
                : Optional.empty();
    }
}
