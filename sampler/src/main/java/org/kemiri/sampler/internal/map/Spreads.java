package org.kemiri.sampler.internal.map;

import java.util.List;

/** Standard deviations that are products of scales, each over its value at a reference point. Many elements share one. */
public final class Spreads {
    private final Scale[][] factors;
    private final double[] origins;

    /** At the latest {@link #update}. */
    final double[] logs;

    /** One over each sd. */
    final double[] inverses;

    /** The derivatives by {@link #logs} that {@link #pullBack} will pass on. */
    final double[] adjoints;

    /** For each factor of each spread, the derivative of its logarithm. */
    private final double[][] slopes;

    public Spreads(List<List<Scale>> products, double[] reference) {
        int count = products.size();
        factors = new Scale[count][];
        slopes = new double[count][];
        origins = new double[count];
        logs = new double[count];
        inverses = new double[count];
        adjoints = new double[count];
        for (int k = 0; k < count; k++) {
            factors[k] = products.get(k).toArray(new Scale[0]);
            slopes[k] = new double[factors[k].length];
        }
        update(reference);
        System.arraycopy(logs, 0, origins, 0, count);
    }

    void update(double[] point) {
        for (int k = 0; k < factors.length; k++) {
            double log = -origins[k];
            for (int j = 0; j < factors[k].length; j++) {
                Scale scale = factors[k][j];
                log += scale.logSd(point[scale.coordinate()]);
                slopes[k][j] = scale.slope(point[scale.coordinate()]);
            }
            logs[k] = log;
            inverses[k] = log == 0 ? 1 : Math.exp(-log);
        }
    }

    void pullBack(double[] gradient) {
        for (int k = 0; k < factors.length; k++) {
            for (int j = 0; j < factors[k].length; j++) {
                gradient[factors[k][j].coordinate()] += adjoints[k] * slopes[k][j];
            }
            adjoints[k] = 0;
        }
    }

    /** One over a variance, at the latest {@link #update}. */
    double precision(int spread) {
        return inverses[spread] * inverses[spread];
    }
}
