package org.kemiri.sbc.bench;

import java.util.stream.IntStream;
import org.kemiri.Dim;
import org.kemiri.Model;
import org.kemiri.Real;
import org.kemiri.Values;
import org.kemiri.Vec;
import org.kemiri.sbc.Sbc;

/** The model that the bench calibrates when it is given none that can be simulated. */
final class Regression extends Model {
    private final Dim n = dim("N");
    private final Vec x = data("x", n);

    private Regression() {
        Real alpha = param("alpha", normal(0, 2));
        Real beta = param("beta", normal(0, 1));
        Real sigma = param("sigma", gamma(8, 8));
        observe("y", n, normal(x.times(beta).plus(alpha), sigma));
    }

    /** The predictor is not centred, so the metric has a correlation to learn. */
    static Sbc sbc() {
        Regression model = new Regression();
        return Sbc.of(
                model,
                Values.empty()
                        .with(
                                model.x,
                                IntStream.range(0, 30)
                                        .mapToDouble(i -> i / 10.0)
                                        .toArray()));
    }
}
