package org.kemiri.sbc;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.kemiri.Dim;
import org.kemiri.Model;
import org.kemiri.Real;
import org.kemiri.Values;
import org.kemiri.Vec;

/** A straight line with normal noise, and its generator written a second time. */
final class Line extends Model {
    static final double[] XS = {-2, -1.5, -1, -0.5, 0, 0.3, 0.5, 1, 1.5, 2};

    final Dim n = dim("N");
    final Vec x = data("x", n);
    final Real alpha = param("alpha", normal(0, 2.5));
    final Real beta = param("beta", normal(0, 1));
    final Real sigma = param("sigma", halfNormal(1));
    final Vec mu = derived("mu", x.times(beta).plus(alpha));
    final Vec y = observe("y", n, normal(mu, sigma));

    Values design() {
        return Values.empty().with(x, XS);
    }

    Values observed() {
        return design().with(y, 1.9, 2.1, 1.2, 1.4, 0.7, 1.1, 0.6, 0.8, 0.1, -0.2);
    }

    Values generate(RandomGenerator rng) {
        return generate(rng, 1, 1);
    }

    /** Other arguments than 1 plant a bug in the prior or in the likelihood. */
    Values generate(RandomGenerator rng, double sigmaScale, double noiseScale) {
        double a = rng.nextGaussian(0, 2.5);
        double b = rng.nextGaussian();
        double s = Math.abs(rng.nextGaussian(0, sigmaScale));
        double[] ys = Arrays.stream(XS)
                .map(at -> rng.nextGaussian(a + b * at, noiseScale * s))
                .toArray();
        return Values.empty().with(alpha, a).with(beta, b).with(sigma, s).with(y, ys);
    }
}
