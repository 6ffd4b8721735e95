package org.kemiri.sbc.internal.report;

import org.kemiri.sbc.Estimate;
import org.kemiri.sbc.internal.stats.Normal;
import org.kemiri.sbc.internal.stats.RankModel;
import org.kemiri.sbc.internal.stats.Ranks;
import org.kemiri.sbc.internal.stats.ScoreTest;

/**
 * The maximum likelihood bias and width of a {@link RankModel}, by Fisher scoring.
 *
 * @param bias the posterior's centre less the truth, in posterior standard deviations
 * @param width the posterior's standard deviation over the right one
 * @param gain the log likelihood gained over uniform ranks
 */
public record ErrorFit(Estimate bias, Estimate width, double gain) {
    /** Ranks say no more than "far out" about errors beyond these, so estimates and intervals stop here. */
    public static final double MAX_BIAS = 5;

    public static final double MAX_WIDTH = 10;

    private static final double MAX_LOG_WIDTH = Math.log(MAX_WIDTH);
    private static final double DELTA = 1e-5;

    public static ErrorFit of(int[] counts, RankModel model) {
        // Start at the moments of the normal scores, with one imaginary rank of mean 0 and variance 1.
        double[] scores = ScoreTest.normalScores(counts.length);
        double weight = Ranks.total(counts) + 1.0;
        double bias = 0;
        double meanSquare = 1 / weight;
        for (int rank = 0; rank < counts.length; rank++) {
            bias -= counts[rank] * scores[rank] / weight;
            meanSquare += counts[rank] * scores[rank] * scores[rank] / weight;
        }
        double logWidth = clamp(-Math.log(meanSquare - bias * bias) / 2, 1);
        double gain = RankModel.logRatio(counts, model.chances(bias, Math.exp(logWidth)));
        Slopes at = Slopes.at(bias, logWidth, counts, model);
        for (double length = 1, tries = 0; tries < 100 && length > 1e-3; tries++) {
            double scale = length / Math.max(1, Math.abs(at.biasStep()) + 2 * Math.abs(at.widthStep()));
            double nextBias = clamp(bias + scale * at.biasStep(), MAX_BIAS);
            double nextLogWidth = clamp(logWidth + scale * at.widthStep(), MAX_LOG_WIDTH);
            if (Math.abs(nextBias - bias) + Math.abs(nextLogWidth - logWidth) < 1e-4) break;
            double nextGain = RankModel.logRatio(counts, model.chances(nextBias, Math.exp(nextLogWidth)));
            if (nextGain > gain) {
                bias = nextBias;
                logWidth = nextLogWidth;
                gain = nextGain;
                length = 1;
                at = Slopes.at(bias, logWidth, counts, model);
            } else {
                length /= 2;
            }
        }
        Estimate log = interval(logWidth, at.biasBias / at.determinant(), MAX_LOG_WIDTH);
        return new ErrorFit(
                interval(bias, at.widthWidth / at.determinant(), MAX_BIAS),
                new Estimate(Math.exp(log.value()), Math.exp(log.lower()), Math.exp(log.upper())),
                gain);
    }

    /** The variances, from one simulation of a right model, of the estimated bias and log width. */
    public static double[] unitVariances(RankModel model) {
        int[] one = new int[model.bins()];
        one[0] = 1;
        Slopes at = Slopes.at(0, 0, one, model);
        return new double[] {1 / at.biasBias, 1 / at.widthWidth};
    }

    private static Estimate interval(double value, double variance, double limit) {
        double reach = Normal.Z99 * Math.sqrt(variance);
        return new Estimate(value, clamp(value - reach, limit), clamp(value + reach, limit));
    }

    private static double clamp(double x, double limit) {
        return Math.max(-limit, Math.min(limit, x));
    }

    /** The score and the Fisher information in bias and log width. */
    private record Slopes(double bias, double width, double biasBias, double biasWidth, double widthWidth) {
        static Slopes at(double bias, double logWidth, int[] counts, RankModel model) {
            double[] here = model.chances(bias, Math.exp(logWidth));
            double[] shifted = model.chances(bias + DELTA, Math.exp(logWidth));
            double[] widened = model.chances(bias, Math.exp(logWidth + DELTA));
            int simulations = Ranks.total(counts);
            double ridge = 1e-6; // an error that the ranks cannot see gets no step, and the widest interval
            double b = 0;
            double w = 0;
            double bb = ridge;
            double bw = 0;
            double ww = ridge;
            for (int rank = 0; rank < counts.length; rank++) {
                double byBias = (shifted[rank] / here[rank] - 1) / DELTA;
                double byWidth = (widened[rank] / here[rank] - 1) / DELTA;
                double expected = simulations * here[rank];
                b += counts[rank] * byBias;
                w += counts[rank] * byWidth;
                bb += expected * byBias * byBias;
                bw += expected * byBias * byWidth;
                ww += expected * byWidth * byWidth;
            }
            return new Slopes(b, w, bb, bw, ww);
        }

        double determinant() {
            return biasBias * widthWidth - biasWidth * biasWidth;
        }

        double biasStep() {
            return (widthWidth * bias - biasWidth * width) / determinant();
        }

        double widthStep() {
            return (biasBias * width - biasWidth * bias) / determinant();
        }
    }
}
