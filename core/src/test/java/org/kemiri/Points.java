package org.kemiri;

import java.util.Arrays;
import java.util.SplittableRandom;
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
}
