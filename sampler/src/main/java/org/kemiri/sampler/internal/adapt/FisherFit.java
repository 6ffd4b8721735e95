package org.kemiri.sampler.internal.adapt;

import java.util.Arrays;
import java.util.function.LongSupplier;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.internal.hamiltonian.LowRankMetric;
import org.kemiri.sampler.parts.Metric;

/**
 * Finds the metric under which draws x and gradients g best match a standard normal, for which g = -x (Seyboldt,
 * Carlson and Carpenter, arXiv:2603.18845). It scales each coordinate, then corrects the directions in which x + g
 * remains large.
 */
final class FisherFit {
    private static final double SCALE_LIMIT = 1e10;

    private final int dimension;
    private final MetricForm kind;
    private final LongSupplier gradientCost;
    private int affordableRank;
    private double[] scales;

    FisherFit(int dimension, MetricForm kind, LongSupplier gradientCost) {
        this.dimension = dimension;
        this.kind = kind;
        this.gradientCost = gradientCost;
        scales = Vectors.filled(dimension, 1);
    }

    /**
     * Fits to rows of draws and their gradients, which it leaves unchanged.
     */
    Metric fit(double[][] positions, double[][] gradients) {
        double[][] x = centredColumns(positions);
        double[][] g = centredColumns(gradients);
        rescale(x, g);
        Directions found = kind == MetricForm.DIAGONAL || dimension == 1 ? Directions.NONE : directions(x, g);
        LowRankMetric metric = new LowRankMetric(scales, found.vectors(), found.eigenvalues());
        boolean cheaperDense =
                2 * metric.rank() > dimension || (metric.rank() > 0 && dimension <= Policy.FEW_DIMENSIONS);
        boolean dense = kind == MetricForm.DENSE || (kind == MetricForm.AUTO && cheaperDense);
        return dense ? metric.toDense() : metric;
    }

    private Directions directions(double[][] xColumns, double[][] gColumns) {
        int draws = xColumns[0].length;
        if (draws >= 3 * dimension) {
            return affordable(Directions.solve(xColumns, gColumns).beyond(kind == MetricForm.DENSE ? 1 : Policy.NOISE));
        }
        return confirmedDirections(xColumns, gColumns);
    }

    /** With few draws, some directions stand out by chance. So it finds them in two thirds, and measures them in the rest. */
    private Directions confirmedDirections(double[][] xColumns, double[][] gColumns) {
        int draws = xColumns[0].length;
        double[][] x = Vectors.transposed(xColumns);
        double[][] g = Vectors.transposed(gColumns);
        int training = 2 * draws / 3;
        double[][] trainingX = Arrays.copyOf(x, training);
        double[][] trainingG = Arrays.copyOf(g, training);
        MisfitSubspace subspace = new MisfitSubspace(trainingX, trainingG);
        int largest = Math.min(dimension, training - 1);
        for (int size = Math.min(largest, 3 * Policy.AFFORDABLE_RANK / 2); ; size = Math.min(largest, 3 * size)) {
            Directions found = Directions.solve(trainingX, trainingG, subspace.basis(size))
                    .beyond(Policy.CUT_OFF)
                    .confirmedBy(Arrays.copyOfRange(x, training, draws), Arrays.copyOfRange(g, training, draws))
                    .beyond(Policy.CUT_OFF);
            // A subspace that is half full of strong directions has probably left some out.
            if (size == largest || 2 * found.beyond(Policy.STRONG).rank() < size) {
                return affordable(found);
            }
        }
    }

    private Directions affordable(Directions found) {
        if (kind != MetricForm.AUTO || found.rank() <= Policy.AFFORDABLE_RANK) {
            return found;
        }
        if (affordableRank == 0) {
            affordableRank = (int)
                    Math.max(Policy.AFFORDABLE_RANK, Math.min(dimension, gradientCost.getAsLong() / (4L * dimension)));
        }
        int rank = Math.max(affordableRank, found.beyond(Policy.STRONG).rank());
        // Past half the dimension the metric is multiplied out, and then more directions are free.
        return 2 * rank > dimension ? found : found.first(rank);
    }

    /** Sets each scale to (var x / var g)^(1/4), and moves both sets of columns to the scaled coordinates. */
    private void rescale(double[][] x, double[][] g) {
        scales = scales.clone();
        for (int i = 0; i < dimension; i++) {
            double scale = Math.sqrt(Math.sqrt(Vectors.dot(x[i], x[i]) / Vectors.dot(g[i], g[i])));
            if (scale > 0 && Double.isFinite(scale)) {
                scales[i] = Math.max(1 / SCALE_LIMIT, Math.min(SCALE_LIMIT, scale));
            }
            Vectors.scale(x[i], 1 / scales[i]);
            Vectors.scale(g[i], scales[i]);
        }
    }

    private static double[][] centredColumns(double[][] rows) {
        double[][] columns = Vectors.transposed(rows);
        for (double[] column : columns) {
            double mean = Vectors.mean(column, 0, column.length);
            for (int draw = 0; draw < column.length; draw++) {
                column[draw] -= mean;
            }
        }
        return columns;
    }
}
