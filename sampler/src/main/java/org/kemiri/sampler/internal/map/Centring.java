package org.kemiri.sampler.internal.map;

import org.kemiri.sampler.parts.CoordinateMap;

/** Undoes a non-centred form: the chain holds the effect e, where the model has z = e / sd. */
public final class Centring implements CoordinateMap {
    private final Spreads spreads;
    private final int[] coordinates;
    private final int[] spreadOf;
    private final double[] standardised;

    public Centring(Spreads spreads, int[] coordinates, int[] spreadOf) {
        this.spreads = spreads;
        this.coordinates = coordinates;
        this.spreadOf = spreadOf;
        standardised = new double[coordinates.length];
    }

    @Override
    public double forward(double[] point) {
        spreads.update(point);
        double logDeterminant = 0;
        for (int k = 0; k < coordinates.length; k++) {
            point[coordinates[k]] *= spreads.inverses[spreadOf[k]];
            standardised[k] = point[coordinates[k]];
            logDeterminant -= spreads.logs[spreadOf[k]];
        }
        return logDeterminant;
    }

    @Override
    public void pullBack(double[] gradient) {
        for (int k = 0; k < coordinates.length; k++) {
            spreads.adjoints[spreadOf[k]] -= gradient[coordinates[k]] * standardised[k] + 1;
            gradient[coordinates[k]] *= spreads.inverses[spreadOf[k]];
        }
        spreads.pullBack(gradient);
    }

    @Override
    public void inverse(double[] point) {
        spreads.update(point);
        for (int k = 0; k < coordinates.length; k++) {
            point[coordinates[k]] /= spreads.inverses[spreadOf[k]];
        }
    }
}
