package org.kemiri.sampler.internal.map;

import org.kemiri.sampler.parts.CoordinateMap;

/** What can be done with any map. */
public final class Maps {
    private Maps() {}

    /**
     * Takes a point and its gradient, in place, from the coordinates that the map gives to those that it takes. Returns what
     * the log density gains.
     */
    public static double carry(CoordinateMap map, double[] point, double[] gradient) {
        map.inverse(point);
        double logDeterminant = map.forward(point.clone());
        map.pullBack(gradient);
        return logDeterminant;
    }

    /** The same for each of some draws. */
    public static void carry(CoordinateMap map, double[][] points, double[][] gradients) {
        for (int n = 0; n < points.length; n++) {
            carry(map, points[n], gradients[n]);
        }
    }
}
