package org.kemiri.benchmarks.scale;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.kemiri.Posterior;
import org.kemiri.Values;
import org.kemiri.sampler.Fit;
import org.kemiri.sampler.Sampling;
import org.kemiri.stan.Stan;

/** Times one chain on a million rows, alone and with a spare thread. */
final class OneChain {
    private static final int ROWS = 1_000_000;
    private static final double LEAST_GAIN = 1.7;

    private OneChain() {}

    static boolean onTwoThreads() {
        SplittableRandom rng = new SplittableRandom(1);
        Posterior posterior = Stan.parse(Growth.LOGISTIC)
                .compile()
                .bind(Values.empty()
                        .with("N", ROWS)
                        .with("x", rng.doubles(ROWS, -1, 1).toArray())
                        .with("w", rng.doubles(ROWS, -1, 1).toArray())
                        .with("g", rng.ints(ROWS, 1, 51).toArray())
                        .with("y", rng.ints(ROWS, 0, 2).toArray()));
        double[] seconds = {Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY};
        Set<List<Double>> draws = new HashSet<>();
        for (int round = 0; round < 4; round++) {
            long start = System.nanoTime();
            Fit fit = Sampling.defaults()
                    .withChains(1)
                    .withDraws(200)
                    .withThreads(1 + round % 2)
                    .run(posterior);
            seconds[round % 2] = Math.min(seconds[round % 2], 1e-9 * (System.nanoTime() - start));
            draws.add(Arrays.stream(fit.draws().real("b").toArray()).boxed().toList());
        }
        double gain = seconds[0] / seconds[1];
        Usage.print(
                "one thread %.2f s, two %.2f s: %.2f times as fast, with %s draws",
                seconds[0], seconds[1], gain, draws.size() == 1 ? "the same" : "OTHER");
        return gain >= LEAST_GAIN && draws.size() == 1;
    }
}
