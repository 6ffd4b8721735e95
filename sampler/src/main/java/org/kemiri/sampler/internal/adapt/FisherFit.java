package org.kemiri.sampler.internal.adapt;

import java.util.Arrays;
import org.kemiri.sampler.MetricKind;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.internal.hamiltonian.LowRankMetric;
import org.kemiri.sampler.internal.hamiltonian.Metric;

/**
 * Finds the metric under which draws x and gradients g best match a standard normal, for which g = -x (Seyboldt,
 * Carlson and Carpenter, arXiv:2603.18845). It scales each coordinate, then corrects the directions in which x + g
 * remains large.
 */
final class FisherFit {
    private static final double CUT_OFF = FisherTuner.P("cutoff", 2);
    private static final double SCALE_LIMIT = 1e10;

    private final int dimension;
    private final MetricKind kind;
    private final int maxRank;
    private double[] scales;

    FisherFit(int dimension, MetricKind kind, long gradientCost) {
        this.dimension = dimension;
        this.kind = kind;
        maxRank = (int) Math.min(
                dimension, kind == MetricKind.AUTO ? Math.max(32, gradientCost / (4L * dimension)) : dimension);
        scales = Vectors.filled(dimension, 1);
    }

    /** Fits to rows of draws and their gradients, which it leaves unchanged. */
    Metric fit(double[][] positions, double[][] gradients) {
        double[][] x = centred(positions);
        double[][] g = centred(gradients);
        rescale(x, g);
        Directions found = kind == MetricKind.DIAGONAL || dimension == 1 ? Directions.NONE : directions(x, g);
        LowRankMetric metric = new LowRankMetric(scales, found.vectors(), found.eigenvalues());
        boolean dense = kind == MetricKind.DENSE || (kind == MetricKind.AUTO && 2 * metric.rank() > dimension);
        return dense ? metric.toDense() : metric;
    }

    private Directions directions(double[][] x, double[][] g) {
        int draws = x.length;
        if (draws >= 3 * dimension) {
            return Directions.solve(x, g).strongest(maxRank, kind == MetricKind.DENSE ? 1 : CUT_OFF);
        }
        // With few draws, some directions stand out by chance. So find them in two thirds, and measure them in the
        // rest.
        int training = 2 * draws / 3;
        double[][] trainingX = Arrays.copyOf(x, training);
        double[][] trainingG = Arrays.copyOf(g, training);
        double[][] basis = MisfitSubspace.of(trainingX, trainingG, Math.min(training - 1, 2 * maxRank));
        return Directions.solve(trainingX, trainingG, basis)
                .strongest(dimension, CUT_OFF)
                .confirmedBy(Arrays.copyOfRange(x, training, draws), Arrays.copyOfRange(g, training, draws))
                .strongest(maxRank, CUT_OFF);
    }

    /** Sets each scale to (var x / var g)^(1/4), and moves both sets of rows to the scaled coordinates. */
    private void rescale(double[][] x, double[][] g) {
        double[] xSquares = columnSquares(x);
        double[] gSquares = columnSquares(g);
        scales = scales.clone();
        for (int i = 0; i < dimension; i++) {
            double scale = Math.sqrt(Math.sqrt(xSquares[i] / gSquares[i]));
            if (scale > 0 && Double.isFinite(scale)) {
                scales[i] = Math.max(1 / SCALE_LIMIT, Math.min(SCALE_LIMIT, scale));
            }
        }
        for (int draw = 0; draw < x.length; draw++) {
            for (int i = 0; i < dimension; i++) {
                x[draw][i] /= scales[i];
                g[draw][i] *= scales[i];
            }
        }
    }

    private double[][] centred(double[][] rows) {
        double[] sum = new double[dimension];
        for (double[] row : rows) {
            Vectors.addScaled(sum, 1, row);
        }
        double[][] centred = Vectors.copy(rows);
        for (double[] row : centred) {
            Vectors.addScaled(row, -1.0 / rows.length, sum);
        }
        return centred;
    }

    private double[] columnSquares(double[][] rows) {
        double[] sums = new double[dimension];
        for (double[] row : rows) {
            for (int i = 0; i < sums.length; i++) {
                sums[i] += row[i] * row[i];
            }
        }
        return sums;
    }
}
