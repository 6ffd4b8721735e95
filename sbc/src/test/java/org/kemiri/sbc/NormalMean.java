package org.kemiri.sbc;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.kemiri.NdArray;
import org.kemiri.Values;

/** The mean of four unit normals under a unit normal prior, whose posterior is known, with samplers right and wrong. */
final class NormalMean {
    static final double POSTERIOR_SD = Math.sqrt(1 / 5.0);

    private NormalMean() {}

    static Values generate(Values design, RandomGenerator rng) {
        double mu = rng.nextGaussian();
        double[] y = new double[4];
        Arrays.setAll(y, i -> rng.nextGaussian(mu, 1));
        return draw(mu).with("y", NdArray.of(y));
    }

    static Values draw(double mu) {
        return Values.empty().with("mu", NdArray.of(mu));
    }

    static double posteriorMean(Values data) {
        return Arrays.stream(data.get("y").toDoubles()).sum() / 5;
    }

    /** Independent draws, off by a bias in sds and a factor of width. */
    static Backend off(double bias, double width) {
        return (data, rng) -> {
            double mean = posteriorMean(data);
            return Stream.generate(() -> draw(mean + width * POSTERIOR_SD * (bias + rng.nextGaussian())))
                    .iterator();
        };
    }

    static Backend exact() {
        return off(0, 1);
    }

    /** A right but slow chain, with this correlation from one draw to the next. */
    static Backend sticky(double correlation) {
        return (data, rng) -> {
            double mean = posteriorMean(data);
            double step = Math.sqrt(1 - correlation * correlation);
            return Stream.iterate(rng.nextGaussian(), z -> correlation * z + step * rng.nextGaussian())
                    .map(z -> draw(mean + POSTERIOR_SD * z))
                    .iterator();
        };
    }

    static Sbc with(Backend backend) {
        return Sbc.of(backend, NormalMean::generate, "y").withSimulations(400);
    }
}
