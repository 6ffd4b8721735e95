package org.kemiri.internal.solve;

import java.util.random.RandomGenerator;

/** A distribution of one number, found from values of its log density, which need not be normalised. */
interface Measure {
    /** Negative infinity if no mass was found. */
    double logMass();

    double draw(RandomGenerator rng);

    /** A position among the first {@code count}, with chances in proportion to the weights. */
    static int choose(double[] weights, int count, RandomGenerator rng) {
        double total = 0;
        for (int i = 0; i < count; i++) {
            total += weights[i];
        }
        double rest = total * rng.nextDouble();
        int last = 0;
        for (int i = 0; i < count && rest >= 0; i++) {
            last = weights[i] > 0 ? i : last;
            rest -= weights[i];
        }
        return last;
    }
}
