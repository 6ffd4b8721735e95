package org.kemiri.io;

import java.util.SplittableRandom;
import java.util.function.Supplier;
import org.kemiri.Posterior;
import org.kemiri.Recorder;
import org.kemiri.Values;
import org.kemiri.sampler.Draws;
import org.kemiri.sampler.FittedModel;

/** Stands in for a fit: the draws are chosen, so that what follows from them is known exactly. */
final class FixedDraws {
    private FixedDraws() {}

    /** Draws at random positions. */
    static FittedModel scattered(Posterior posterior, int count) {
        SplittableRandom rng = new SplittableRandom(1);
        return of(
                posterior,
                count,
                () -> rng.doubles(posterior.dimension(), -1, 1).toArray());
    }

    /** The same parameters at every draw. */
    static FittedModel at(Posterior posterior, Values parameters, int count) {
        double[] position = posterior.unconstrain(parameters, new double[posterior.dimension()]);
        return of(posterior, count, () -> position);
    }

    private static FittedModel of(Posterior posterior, int count, Supplier<double[]> positions) {
        Draws.Builder draws = Draws.builder(posterior.layout(), 1, count);
        Recorder recorder = posterior.newRecorder();
        SplittableRandom rng = new SplittableRandom(2);
        double[] row = new double[posterior.layout().width()];
        for (int draw = 0; draw < count; draw++) {
            recorder.record(positions.get(), rng, row);
            draws.put(0, draw, row);
        }
        return FittedModel.of(posterior, draws.build());
    }
}
