package org.kemiri.internal.program;

import java.util.Optional;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.kemiri.LogDensity;
import org.kemiri.internal.solve.NormalVector;

/** Draws the coordinates of a prior that has no forward order. Safe to share between threads. */
interface BlockPrior {
    /** A normal is held against the density at this many draws, which lie up to three times as far out as they should. */
    int TRIALS = 30;

    double[] draw(LogDensity density, RandomGenerator rng);

    /** Empty if it cannot be drawn from. A chain with no dense metric would not cross a large intrinsic autoregression. */
    static Optional<BlockPrior> of(LogDensity density, int dimension) {
        Optional<BlockPrior> exact = dimension > PriorChain.LARGEST_DENSE && dimension <= NormalVector.LARGEST
                ? asNormal(density, dimension)
                : Optional.empty();
        return exact.or(() -> PriorChain.tune(density, dimension));
    }

    private static Optional<BlockPrior> asNormal(LogDensity density, int dimension) {
        double[] gradient = new double[dimension];
        NormalVector normal = NormalVector.of(dimension, at -> {
            density.evaluate(at, gradient);
            return gradient;
        });
        if (normal == null) {
            return Optional.empty();
        }
        double peak = density.evaluate(normal.mean, gradient);
        var trials = new SplittableRandom(0);
        double[] point = new double[dimension];
        for (int trial = 0; trial < TRIALS; trial++) {
            int stretch = 1 + trial % 3;
            double drop = normal.draw(trials, point) * stretch * stretch;
            for (int i = 0; i < dimension; i++) {
                point[i] += (stretch - 1) * (point[i] - normal.mean[i]);
            }
            if (!(Math.abs(peak - drop - density.evaluate(point, gradient)) < 1e-6 * drop)) {
                return Optional.empty();
            }
        }
        return Optional.of((unused, rng) -> {
            double[] drawn = new double[dimension];
            normal.draw(rng, drawn);
            return drawn;
        });
    }
}
