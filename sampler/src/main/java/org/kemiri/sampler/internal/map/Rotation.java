package org.kemiri.sampler.internal.map;

import java.util.Arrays;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.parts.CoordinateMap;

/** Turns some coordinates onto other axes, and stretches each. */
public final class Rotation implements CoordinateMap {
    private final int[] coordinates;
    private final double[] scales;
    private final double[][] axes;
    private final double[] block;

    /** Coordinate i becomes {@code scales[i]} times the sum over k of {@code axes[k][i]} times coordinate k. */
    public Rotation(int[] coordinates, double[] scales, double[][] orthonormalAxes) {
        this.coordinates = coordinates;
        this.scales = scales;
        axes = orthonormalAxes;
        block = new double[coordinates.length];
    }

    @Override
    public double forward(double[] point) {
        Arrays.fill(block, 0);
        for (int k = 0; k < block.length; k++) {
            Vectors.addScaled(block, point[coordinates[k]], axes[k]);
        }
        for (int i = 0; i < block.length; i++) {
            point[coordinates[i]] = scales[i] * block[i];
        }
        return 0;
    }

    @Override
    public void pullBack(double[] gradient) {
        for (int i = 0; i < block.length; i++) {
            block[i] = gradient[coordinates[i]] * scales[i];
        }
        project(gradient);
    }

    @Override
    public void inverse(double[] point) {
        for (int i = 0; i < block.length; i++) {
            block[i] = point[coordinates[i]] / scales[i];
        }
        project(point);
    }

    private void project(double[] into) {
        for (int k = 0; k < block.length; k++) {
            into[coordinates[k]] = Vectors.dot(axes[k], block);
        }
    }
}
