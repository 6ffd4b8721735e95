package org.kemiri.sampler.internal.map;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.LogDensity;
import org.kemiri.sampler.parts.CoordinateMap;

/** The target's density in the coordinates in which a chain moves. At first they are the target's own. */
public final class MappedDensity implements LogDensity {
    private final LogDensity target;
    private final double[] mapped;
    private @Nullable CoordinateMap map;

    public MappedDensity(LogDensity target, int dimension) {
        this.target = target;
        mapped = new double[dimension];
    }

    public boolean isUnmapped() {
        return map == null;
    }

    /** @param next takes the new coordinates to the present ones */
    public void change(CoordinateMap next) {
        map = map == null ? next : new Composition(List.of(map, next));
    }

    @Override
    public double evaluate(double[] position, double[] gradient) {
        if (map == null) {
            return target.evaluate(position, gradient);
        }
        System.arraycopy(position, 0, mapped, 0, mapped.length);
        double logDensity = map.forward(mapped) + target.evaluate(mapped, gradient);
        map.pullBack(gradient);
        return logDensity;
    }

    /** In place. Returns the log determinant that {@link #evaluate} adds at the point. */
    public double toTarget(double[] point) {
        return map == null ? 0 : map.forward(point);
    }

    public void fromTarget(double[] point) {
        if (map != null) {
            map.inverse(point);
        }
    }
}
