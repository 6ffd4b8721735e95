package org.kemiri.sampler.internal.map;

import org.kemiri.sampler.parts.CoordinateMap;

/** The chain holds each effect's distance from its prior location: from its group's mean, or from the last of a series. */
public final class Residuals implements CoordinateMap {
    private final int[] coordinates;
    private final Affine[] locations;

    /** Each location may read only effects that come earlier, and coordinates that are not effects. */
    public Residuals(int[] coordinates, Affine[] locations) {
        this.coordinates = coordinates;
        this.locations = locations;
    }

    @Override
    public double forward(double[] point) {
        for (int k = 0; k < coordinates.length; k++) {
            point[coordinates[k]] += locations[k].at(point);
        }
        return 0;
    }

    @Override
    public void pullBack(double[] gradient) {
        for (int k = coordinates.length - 1; k >= 0; k--) {
            locations[k].pullBack(gradient[coordinates[k]], gradient);
        }
    }

    @Override
    public void inverse(double[] point) {
        for (int k = coordinates.length - 1; k >= 0; k--) {
            point[coordinates[k]] -= locations[k].at(point);
        }
    }
}
