package org.kemiri.internal.math;

/**
 * The 32-point Gauss-Legendre rule on [0, 1]. It is exact to rounding for a bell or an exponential
 * that falls by {@link #DEPTH} in logs over the interval, which is how tails are integrated here.
 *
 * <p>Commons Math's rule is no more accurate, and costs a cold JVM 17 ms of CPU to this one's 0.5 ms.
 */
final class GaussLegendre {
    static final int SIZE = 32;

    /** What lies further than this below the peak of a log integrand is lost in rounding. */
    static final double DEPTH = 40;

    private static final double[] NODES = new double[SIZE];
    private static final double[] WEIGHTS = new double[SIZE];

    static {
        for (int i = 0; i < SIZE; i++) {
            double x = Math.cos(Math.PI * (i + 0.75) / (SIZE + 0.5));
            double slope = 0;
            for (int newton = 0; newton < 5; newton++) {
                double previous = 1;
                double legendre = x;
                for (int k = 2; k <= SIZE; k++) {
                    double next = ((2 * k - 1) * x * legendre - (k - 1) * previous) / k;
                    previous = legendre;
                    legendre = next;
                }
                slope = SIZE * (x * legendre - previous) / (x * x - 1);
                x -= legendre / slope;
            }
            NODES[i] = 0.5 * (1 - x);
            WEIGHTS[i] = 1 / ((1 - x * x) * slope * slope);
        }
    }

    private GaussLegendre() {}

    static double node(int i) {
        return NODES[i];
    }

    static double weight(int i) {
        return WEIGHTS[i];
    }

    /** The distance at which slope s + curvature s^2 / 2 reaches the given depth. */
    static double reach(double slope, double curvature, double depth) {
        return 2 * depth / (slope + Math.hypot(slope, Math.sqrt(2 * depth) * Math.sqrt(curvature)));
    }
}
