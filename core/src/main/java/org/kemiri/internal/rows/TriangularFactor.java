package org.kemiri.internal.rows;

import java.util.Arrays;
import java.util.Optional;
import org.kemiri.internal.simd.Kernels;

/**
 * The R of a QR factorisation whose first column is ones, by modified Gram-Schmidt, with a measure of what it loses.
 *
 * <p>A residual is a difference of columns. Row by row its rounding errors are independent, and average out; in R they
 * are shared by all n rows. So if the terms of a residual are k times its size, R moves an estimate by about k sqrt(n)
 * roundings of its standard error.
 */
final class TriangularFactor {
    private static final double ROUNDING = Math.ulp(1.0);

    /** In standard errors. */
    private static final double TOLERANCE = 1e-8;

    /** A column that shrinks below this share of its size is projected again, to remove the first projection's errors. */
    private static final double CANCELLED = 1e-3;

    /** Below this size, the squares of what is left of a column may underflow. */
    private static final double UNDERFLOWS = 1e-130;

    private final double[][] columns;
    private final int rows;
    private final double[][] r;

    /** Of each column as given, less its mean, and less its projection on all the earlier ones. */
    private final double[] sizes;

    private final double[] spreads;
    private final double[] residuals;

    private TriangularFactor(double[][] columns) {
        this.columns = columns;
        rows = columns[0].length;
        r = new double[columns.length][columns.length];
        sizes = new double[columns.length];
        spreads = new double[columns.length];
        residuals = new double[columns.length];
    }

    /** R by columns, unless it would lose digits that the rows keep. The columns are overwritten. */
    static Optional<double[][]> of(double[][] columns) {
        TriangularFactor factor = new TriangularFactor(columns);
        for (int j = 0; j < columns.length; j++) {
            if (!factor.add(j)) {
                return Optional.empty();
            }
        }
        for (double[] column : factor.r) {
            for (int i = 0; i < column.length; i++) {
                column[i] *= factor.residuals[i];
            }
        }
        return Optional.of(factor.r);
    }

    /** Leaves in {@code r[j]} the multiples of the residual columns that make up column j. */
    private boolean add(int j) {
        sizes[j] = norm(j);
        if (sizes[j] < UNDERFLOWS && Arrays.stream(columns[j]).anyMatch(value -> value != 0)) {
            return false;
        }
        spreads[j] = project(j, Math.min(j, 1), sizes[j]);
        residuals[j] = project(j, j, spreads[j]);
        r[j][j] = 1;
        double[] coefficients = coefficients(j);
        double terms = weigh(coefficients, sizes);
        double scale = residuals[j];
        if (j > 0 && scale <= 2 * ROUNDING * weigh(coefficients, spreads)) {
            // The earlier columns make up this one, as indicators do the ones, so no residual is left to lose digits.
            residuals[j] = 0;
            scale = spreads[j];
        }
        return scale == 0 || ROUNDING * terms * Math.sqrt(rows) <= TOLERANCE * scale;
    }

    /** Takes the first {@code count} residual columns out of column j, whose norm is given, and returns its new norm. */
    private double project(int j, int count, double norm) {
        double[] column = columns[j];
        double before;
        double after = norm;
        int passes = 0;
        do {
            for (int i = 0; i < count; i++) {
                double[] basis = columns[i];
                double multiple = residuals[i] == 0 ? 0 : dot(basis, column) / (i == 0 ? rows : square(residuals[i]));
                r[j][i] += multiple;
                for (int row = 0; row < rows; row++) {
                    column[row] -= multiple * basis[row];
                }
            }
            before = after;
            after = norm(j);
        } while (after < CANCELLED * before && ++passes < 3);
        return after;
    }

    /** The combination of the given columns that is column j's residual. */
    private double[] coefficients(int j) {
        double[] coefficients = new double[j + 1];
        coefficients[j] = 1;
        for (int i = j - 1; i >= 0; i--) {
            for (int k = i + 1; k <= j; k++) {
                coefficients[i] -= r[k][i] * coefficients[k];
            }
        }
        return coefficients;
    }

    /** The ones are left out: their term is no larger than the others together. */
    private static double weigh(double[] coefficients, double[] norms) {
        double sum = 0;
        for (int i = 1; i < coefficients.length; i++) {
            sum += Math.abs(coefficients[i]) * norms[i];
        }
        return sum;
    }

    private double norm(int j) {
        return Math.sqrt(dot(columns[j], columns[j]));
    }

    private double dot(double[] x, double[] y) {
        return Kernels.dot(x, y, rows);
    }

    private static double square(double x) {
        return x * x;
    }
}
