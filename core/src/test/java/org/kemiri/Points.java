package org.kemiri;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import org.kemiri.internal.fitted.Predictor;

/** Evaluates a posterior at given values of its parameters. */
final class Points {
    private Points() {}

    static double[] position(Posterior posterior, Values parameters) {
        return posterior.unconstrain(parameters, new double[posterior.dimension()]);
    }

    /** On the parameters' own scale, up to a constant. */
    static double logDensity(Posterior posterior, Values parameters) {
        double[] position = position(posterior, parameters);
        return posterior.withoutJacobian().newDensity().evaluate(position, new double[position.length]);
    }

    static Values record(Posterior posterior, double[] position) {
        double[] row = new double[posterior.layout().width()];
        posterior.newRecorder().record(position, new SplittableRandom(1), row);
        return posterior.layout().values(row);
    }

    static double[] anywhere(Posterior posterior, long seed) {
        return new SplittableRandom(seed).doubles(posterior.dimension(), -1, 1).toArray();
    }

    /** A fit whose draws are all the same, so that predictions from it have a known distribution. */
    static Predictor.Columns repeated(Posterior posterior, Values parameters, int count) {
        double[] row = new double[posterior.layout().width()];
        posterior.newRecorder().record(position(posterior, parameters), new SplittableRandom(1), row);
        double[][] arrays = new double[row.length][count];
        for (int column = 0; column < row.length; column++) {
            Arrays.fill(arrays[column], row[column]);
        }
        return new Predictor.Columns(posterior.layout(), count, arrays);
    }

    static double logNormal(double y, double mean, double sd) {
        return -0.5 * Math.pow((y - mean) / sd, 2) - Math.log(sd * Math.sqrt(2 * Math.PI));
    }

    /** Holds the compiled gradient against central differences of the interpreter's density. */
    static void assertGradient(Posterior posterior, double tolerance) {
        double[] position = anywhere(posterior, 5);
        double[] gradient = new double[position.length];
        double value = posterior.newDensity().evaluate(position, gradient);
        ToDoubleFunction<double[]> plain = posterior.interpreted().newLogDensityValue();
        assertThat(value).isFinite().isCloseTo(plain.applyAsDouble(position), within(tolerance));
        for (int i = 0; i < position.length; i++) {
            double[] moved = position.clone();
            moved[i] += 1e-5;
            double above = plain.applyAsDouble(moved);
            moved[i] -= 2e-5;
            assertThat(gradient[i])
                    .isCloseTo(
                            (above - plain.applyAsDouble(moved)) / 2e-5,
                            within(tolerance * (1 + Math.abs(gradient[i]))));
        }
    }
}
