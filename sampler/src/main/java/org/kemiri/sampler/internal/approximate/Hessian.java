package org.kemiri.sampler.internal.approximate;

import java.util.Arrays;
import java.util.Optional;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.kemiri.LogDensity;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.internal.optimize.Iterate;

/** The second derivatives of a log density at a point, by central differences of its gradient. */
public final class Hessian {
    /** A step of this many conditional sds leaves an error near 1e-6, whatever a parameter's units. */
    private static final double STEP = 1e-3;

    private static final double FIRST_STEP = 1e-5;

    /** A step within this factor of the aim is kept. */
    private static final double LEEWAY = 30;

    private static final int MOST_TRIES = 8;

    private final double[] position;
    private final double[][] rows;

    public Hessian(LogDensity density, double[] position) {
        this.position = position;
        rows = new double[position.length][];
        for (int i = 0; i < rows.length; i++) {
            rows[i] = row(density, i);
            for (int j = 0; j < i; j++) {
                rows[i][j] = (rows[i][j] + rows[j][i]) / 2;
                rows[j][i] = rows[i][j];
            }
        }
    }

    public double[][] rows() {
        return rows;
    }

    /**
     * The normal with this curvature; empty unless the density curves down in every direction.
     *
     * @param slope the gradient that its log density is to have at the point
     */
    public Optional<Gaussian> gaussian(double[] slope) {
        int size = rows.length;
        DMatrixRMaj matrix = new DMatrixRMaj(rows);
        CommonOps_DDRM.changeSign(matrix);
        if (!DecompositionFactory_DDRM.chol(size, true).decompose(matrix) || !Vectors.isFinite(matrix.data)) {
            return Optional.empty();
        }
        Triangle root = new Triangle(new double[size], new double[size][]);
        for (int i = 0; i < size; i++) {
            root.diagonal()[i] = matrix.get(i, i);
            root.below()[i] = Arrays.copyOfRange(matrix.data, i * size, i * size + i);
        }
        double[] mean = slope.clone();
        root.solve(mean);
        root.solveTransposed(mean);
        Vectors.addScaled(mean, 1, position);
        return Optional.of(new Gaussian(mean, root.inverseTransposed()));
    }

    private double[] row(LogDensity density, int i) {
        double step = FIRST_STEP * Math.max(1, Math.abs(position[i]));
        for (int tries = 1; ; tries++) {
            double[] row = difference(density, i, step);
            double aim =
                    Double.isNaN(row[i]) ? step / 100 : row[i] == 0 ? step * 1000 : STEP / Math.sqrt(Math.abs(row[i]));
            aim = Math.max(aim, 16 * Math.ulp(position[i]));
            if (tries == MOST_TRIES || (step < aim * LEEWAY && aim < step * LEEWAY)) {
                return row;
            }
            step = aim;
        }
    }

    /** NaN if the density ends within the step. */
    private double[] difference(LogDensity density, int i, double step) {
        Iterate above = moved(density, i, step);
        Iterate below = moved(density, i, -step);
        double[] row = Vectors.difference(above.gradient(), below.gradient());
        Vectors.scale(
                row,
                above.isFinite() && below.isFinite() ? 1 / (above.position()[i] - below.position()[i]) : Double.NaN);
        return row;
    }

    private Iterate moved(LogDensity density, int i, double step) {
        double[] point = position.clone();
        point[i] += step;
        return Iterate.at(point, density);
    }
}
