package org.kemiri.sbc.internal.stats;

import java.util.Arrays;

/**
 * A two-sided test of the mean of a score over the ranks. Normal scores are the most powerful against
 * a small bias, and their squares against a small error of width. Squares are skewed, and at 1000
 * simulations a normal approximation is out by a factor of two near 1e-6, so tails come from the
 * saddlepoint approximation r*, capped by Chernoff's bound.
 */
public final class ScoreTest {
    /** With fewer ranks their sum is too lumpy to approximate, and the bound, which always holds, stands alone. */
    private static final int LEAST_SMOOTH = 50;

    private final double[] scores;
    private final double halfStep;

    private ScoreTest(double[] raw) {
        double mean = Arrays.stream(raw).average().orElseThrow();
        scores = Arrays.stream(raw).map(score -> score - mean).toArray();
        double step = Double.POSITIVE_INFINITY;
        for (int rank = 1; rank < raw.length; rank++) {
            double gap = Math.abs(raw[rank] - raw[rank - 1]);
            if (gap > 1e-9) step = Math.min(step, gap);
        }
        halfStep = step / 2;
    }

    public static ScoreTest ofLocation(int bins) {
        return new ScoreTest(normalScores(bins));
    }

    public static ScoreTest ofSpread(int bins) {
        return new ScoreTest(Arrays.stream(normalScores(bins)).map(z -> z * z).toArray());
    }

    /** Blom's approximation to the expected normal order statistics. */
    public static double[] normalScores(int bins) {
        double[] scores = new double[bins];
        Arrays.setAll(scores, rank -> Normal.quantile((rank + 0.625) / (bins + 0.25)));
        return scores;
    }

    /** The largest p-value that {@code unknown} further ranks could give. */
    double pValue(int[] counts, int unknown) {
        double sum = 0;
        for (int rank = 0; rank < counts.length; rank++) sum += counts[rank] * scores[rank];
        double offset = 0;
        for (double score : scores) offset = Math.max(offset, -Math.signum(sum) * score);
        // With few bins the sum lies on a lattice, and the tail must take in the observed point.
        double excess = Math.abs(sum) - unknown * offset - halfStep;
        if (excess <= 0) return 1;
        return Math.min(1, 2 * upperTail(Math.signum(sum), excess, Ranks.total(counts) + unknown));
    }

    private double upperTail(double sign, double sum, int n) {
        double target = sum / n;
        double low = 0;
        double high = Double.POSITIVE_INFINITY;
        double tilt = 0;
        Tilted at = tilted(sign, tilt);
        for (int i = 0; i < 200 && Math.abs(at.mean - target) > 1e-12; i++) {
            if (at.mean < target) low = tilt;
            else high = tilt;
            double newton = tilt + (target - at.mean) / at.variance;
            tilt = newton > low && newton < high ? newton : (low + high) / 2;
            at = tilted(sign, tilt);
        }
        double rate = n * (tilt * target - at.logMoment);
        if (rate < 1e-6) return 0.5;
        if (n < LEAST_SMOOTH) return Math.exp(-rate);
        double root = Math.sqrt(2 * rate);
        double wald = tilt * Math.sqrt(n * at.variance);
        return Math.min(Math.exp(-rate), Normal.cdf(-root - Math.log(wald / root) / root));
    }

    private record Tilted(double logMoment, double mean, double variance) {}

    /** The cumulant generating function of one signed score, and its first two derivatives. */
    private Tilted tilted(double sign, double tilt) {
        double top = 0;
        for (double score : scores) top = Math.max(top, sign * score);
        double mass = 0;
        double first = 0;
        double second = 0;
        for (double score : scores) {
            double gap = sign * score - top;
            double weight = Math.exp(tilt * gap);
            mass += weight;
            first += weight * gap;
            second += weight * gap * gap;
        }
        first /= mass;
        return new Tilted(tilt * top + Math.log(mass / scores.length), top + first, second / mass - first * first);
    }
}
