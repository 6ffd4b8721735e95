package org.kemiri.sbc.bench;

import java.util.List;
import org.kemiri.Layout;
import org.kemiri.LogDensity;
import org.kemiri.Recorder;
import org.kemiri.Target;

/**
 * A target that is a smooth image of the standard normal. That gives exact draws, and scores z whose every moment is
 * known, which each draw records beside its position q.
 */
abstract class KnownTarget implements Target, LogDensity {
    private final String name;
    private final int dimension;

    KnownTarget(String name, int dimension) {
        this.name = name;
        this.dimension = dimension;
    }

    abstract void fromScores(double[] z, double[] q);

    abstract void toScores(double[] q, double[] z);

    @Override
    public final String name() {
        return name;
    }

    @Override
    public final int dimension() {
        return dimension;
    }

    @Override
    public final LogDensity newDensity() {
        return this;
    }

    @Override
    public final Layout layout() {
        return new Layout.Builder()
                .add("q", Layout.Role.PARAMETER, false, List.of(dimension))
                .add("z", Layout.Role.TRANSFORMED, false, List.of(dimension))
                .build();
    }

    @Override
    public final Recorder newRecorder() {
        double[] z = new double[dimension];
        return (position, rng, row) -> {
            toScores(position, z);
            System.arraycopy(position, 0, row, 0, dimension);
            System.arraycopy(z, 0, row, dimension, dimension);
        };
    }
}
