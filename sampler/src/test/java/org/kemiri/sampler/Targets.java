package org.kemiri.sampler;

import java.util.stream.IntStream;
import org.kemiri.Target;

/** Hand-written densities with known answers. */
public final class Targets {
    private Targets() {}

    public static Target standardNormal(int dimension) {
        return chain(dimension, 0, 1);
    }

    /** A stationary autoregression, whose coordinate i has standard deviation {@code growth}^i. */
    public static Target chain(int dimension, double correlation, double growth) {
        double[] scales = IntStream.range(0, dimension)
                .mapToDouble(i -> Math.pow(growth, i))
                .toArray();
        return Target.of(dimension, () -> (q, gradient) -> {
            double logDensity = 0;
            for (int i = 0; i < dimension; i++) {
                double variance = i == 0 ? 1 : 1 - correlation * correlation;
                double innovation = q[i] / scales[i] - (i == 0 ? 0 : correlation * q[i - 1] / scales[i - 1]);
                logDensity -= 0.5 * innovation * innovation / variance;
                gradient[i] = -innovation / variance / scales[i];
                if (i > 0) {
                    gradient[i - 1] += correlation * innovation / variance / scales[i - 1];
                }
            }
            return logDensity;
        });
    }

    /** Neal's funnel: q[0] is normal with sd 3, and is the log variance of the rest. */
    public static Target funnel(int dimension) {
        return Target.of(dimension, () -> (q, gradient) -> {
            double precision = Math.exp(-q[0]);
            double squares = 0;
            for (int i = 1; i < dimension; i++) {
                squares += q[i] * q[i];
                gradient[i] = -q[i] * precision;
            }
            gradient[0] = -q[0] / 9 - 0.5 * (dimension - 1) + 0.5 * squares * precision;
            return -q[0] * q[0] / 18 - 0.5 * (dimension - 1) * q[0] - 0.5 * squares * precision;
        });
    }
}
