package org.kemiri.internal.math;

import java.util.random.RandomGenerator;
import org.apache.commons.rng.sampling.distribution.AhrensDieterMarsagliaTsangGammaSampler;
import org.apache.commons.rng.sampling.distribution.PoissonSampler;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;

/** The random variates from which every family's draw is made. Bad arguments give NaN. */
public final class Variates {
    /** The Poisson mean from which a draw might not fit a 32-bit integer. */
    public static final double MAX_POISSON_MEAN = 0x1p30 - 1;

    private Variates() {}

    /** Uniform on (0, 1), with both ends excluded. */
    public static double uniform(RandomGenerator random) {
        return ((random.nextLong() >>> 12) + 0.5) * 0x1p-52;
    }

    public static double normal(RandomGenerator random) {
        return random instanceof RandomStream stream
                ? stream.normal.sample()
                : ZigguratSampler.NormalizedGaussian.of(random::nextLong).sample();
    }

    /** The log of a gamma variate of unit scale. At small shapes the variate itself underflows. */
    public static double logGamma(RandomGenerator random, double shape) {
        if (!(shape > 0 && shape < Double.POSITIVE_INFINITY)) {
            return Double.NaN;
        }
        if (shape < 1) {
            return logGamma(random, shape + 1) + Math.log(uniform(random)) / shape;
        }
        return Math.log(AhrensDieterMarsagliaTsangGammaSampler.of(random::nextLong, shape, 1)
                .sample());
    }

    public static double poisson(RandomGenerator random, double mean) {
        if (!(mean > 0 && mean < MAX_POISSON_MEAN)) {
            return mean == 0 ? 0 : Double.NaN;
        }
        return PoissonSampler.of(random::nextLong, mean).sample();
    }

    /** Halves the trials by drawing the median of their uniforms (Devroye 1986, section X.4.3). */
    public static double binomial(RandomGenerator random, double trials, double chance) {
        if (!(trials >= 0 && trials <= 0x1p53 && chance >= 0 && chance <= 1)) {
            return Double.NaN;
        }
        double successes = 0;
        while (trials > 32) {
            double rank = Math.floor((trials + 1) / 2);
            double median = Elementary.invLogit(logGamma(random, rank) - logGamma(random, trials + 1 - rank));
            if (median < chance) {
                successes += rank;
                trials -= rank;
                chance = (chance - median) / (1 - median);
            } else {
                trials = rank - 1;
                chance /= median;
            }
        }
        for (int i = 0; i < trials; i++) {
            successes += uniform(random) < chance ? 1 : 0;
        }
        return successes;
    }

    /** The number of marked items among those drawn, by inversion outwards from the mode. */
    public static double hypergeometric(RandomGenerator random, double drawn, double marked, double unmarked) {
        double total = marked + unmarked;
        if (!(drawn >= 0 && marked >= 0 && unmarked >= 0 && drawn <= total && total <= 0x1p40)) {
            return Double.NaN;
        }
        double mode = Math.floor((drawn + 1) * (marked + 1) / (total + 2));
        double spare = unmarked - drawn;
        double upMass = Math.exp(
                Gammas.lchoose(marked, mode) + Gammas.lchoose(unmarked, drawn - mode) - Gammas.lchoose(total, drawn));
        double downMass = upMass;
        double left = uniform(random) - upMass;
        for (double up = mode, down = mode; left > 0 && upMass + downMass > 1e-20; up++, down--) {
            upMass *= (marked - up) * (drawn - up) / ((up + 1) * (spare + up + 1));
            left -= upMass;
            if (left <= 0) {
                return up + 1;
            }
            downMass *= down * (spare + down) / ((marked - down + 1) * (drawn - down + 1));
            left -= downMass;
            if (left <= 0) {
                return down - 1;
            }
        }
        return mode;
    }

    /** An angle about 0, by rejection from a wrapped Cauchy (Best and Fisher 1979). */
    public static double vonMises(RandomGenerator random, double concentration) {
        if (!(concentration >= 0 && concentration < 1e300)) {
            return Double.NaN;
        }
        // Their test, rewritten in half angles so that it cancels at no concentration.
        double floor = 0.5 + 0.5 / (2 * concentration + Math.hypot(1, 2 * concentration));
        double scale = Math.sqrt(floor / (floor + 2 * concentration));
        while (true) {
            double half = Math.atan(scale * Math.tan(Math.PI * (uniform(random) - 0.5)));
            double c = floor + 2 * concentration * Math.sin(half) * Math.sin(half);
            if (uniform(random) <= c * Math.exp(1 - c)) {
                return 2 * half;
            }
        }
    }
}
