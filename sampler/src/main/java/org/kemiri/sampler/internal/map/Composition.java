package org.kemiri.sampler.internal.map;

import java.util.List;
import org.kemiri.sampler.parts.CoordinateMap;

/** Several maps in a row. */
public final class Composition implements CoordinateMap {
    private final CoordinateMap[] maps;

    /** @param maps from the one that gives the target's coordinates to the one that takes the chain's */
    public Composition(List<? extends CoordinateMap> maps) {
        this.maps = maps.toArray(new CoordinateMap[0]);
    }

    @Override
    public double forward(double[] point) {
        double logDeterminant = 0;
        for (int i = maps.length - 1; i >= 0; i--) {
            logDeterminant += maps[i].forward(point);
        }
        return logDeterminant;
    }

    @Override
    public void pullBack(double[] gradient) {
        for (CoordinateMap map : maps) {
            map.pullBack(gradient);
        }
    }

    @Override
    public void inverse(double[] point) {
        for (CoordinateMap map : maps) {
            map.inverse(point);
        }
    }
}
