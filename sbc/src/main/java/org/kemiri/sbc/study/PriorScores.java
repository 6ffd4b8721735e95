package org.kemiri.sbc.study;

import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.util.FastMath;
import org.kemiri.sbc.internal.stats.Normal;

/**
 * Measures one coordinate in its prior's normal scores, on which any prior is a standard normal. They come from
 * integrating the prior along that coordinate, with the others held at their medians.
 */
final class PriorScores {
    /** The grid is the median plus the posterior sd times sinh(t), for t in steps of this size. */
    private static final double STEP = 0.05;

    private static final int STEPS_EACH_WAY = 280;

    /** Where a posterior lies: its median and about its sd, in normal scores. */
    record Place(double centre, double spread) {
        /**
         * Under a normal prior and likelihood, and with no weight on the prior, this is the distance between the two in sds
         * of their difference, and so is standard normal if the prior is right. With more weight it is smaller.
         */
        double distance() {
            return Math.abs(centre) / Math.sqrt(1 + spread * spread);
        }
    }

    final int coordinate;
    private final double median;
    private final double scale;
    private final double[] scores = new double[2 * STEPS_EACH_WAY + 1];

    /** @param spread as {@link PowerFits#spread} gives it */
    PriorScores(ToDoubleFunction<double[]> logPrior, int coordinate, double[] spread) {
        this.coordinate = coordinate;
        double[] position = medians(spread);
        median = position[coordinate];
        scale = (spread[3 * coordinate + 2] - spread[3 * coordinate]) / 2;
        int count = scores.length;
        double[] masses = new double[count];
        for (int i = 0; i < count; i++) {
            double t = (i - STEPS_EACH_WAY) * STEP;
            position[coordinate] = median + scale * Math.sinh(t);
            double density = logPrior.applyAsDouble(position);
            masses[i] = Double.isFinite(density) ? density + Math.log(Math.cosh(t)) : Double.NEGATIVE_INFINITY;
        }
        double[] below = tails(masses, 0, 1);
        double[] above = tails(masses, count - 1, -1);
        for (int i = 0; i < count; i++) {
            double logTail = Math.min(below[i], above[i]) - add(below[i], above[i]);
            double size = logTail > -700 ? -Normal.quantile(Math.exp(logTail)) : Math.sqrt(-2 * logTail);
            scores[i] = below[i] < above[i] ? -size : size;
        }
    }

    static double[] medians(double[] spread) {
        double[] medians = new double[spread.length / 3];
        Arrays.setAll(medians, i -> spread[3 * i + 1]);
        return medians;
    }

    /** The log of the mass on one side of each point, with half of its own. */
    private static double[] tails(double[] masses, int start, int step) {
        double[] tails = new double[masses.length];
        double passed = Double.NEGATIVE_INFINITY;
        for (int i = start; i >= 0 && i < masses.length; i += step) {
            tails[i] = add(passed, masses[i] - Math.log(2));
            passed = add(passed, masses[i]);
        }
        return tails;
    }

    private static double add(double a, double b) {
        double larger = Math.max(a, b);
        return larger == Double.NEGATIVE_INFINITY ? larger : larger + Math.log1p(Math.exp(-Math.abs(a - b)));
    }

    Place of(double[] spread) {
        int at = 3 * coordinate;
        return new Place(score(spread[at + 1]), (score(spread[at + 2]) - score(spread[at])) / 2);
    }

    private double score(double value) {
        double x = (value - median) / scale;
        double t = FastMath.asinh(x) / STEP + STEPS_EACH_WAY;
        double inside = Math.max(0, Math.min(scores.length - 1.001, t));
        int i = (int) inside;
        return scores[i] + (inside - i) * (scores[i + 1] - scores[i]);
    }
}
