package org.kemiri.sampler;

import java.util.Optional;
import org.apache.commons.numbers.gamma.InverseErfc;
import org.apache.commons.numbers.gamma.RegularizedBeta;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.internal.diagnose.Ordering;
import org.kemiri.sampler.internal.diagnose.SplitChains;

/** Computes a summary's rows, with one sort for each column. Reusable for columns of one shape. */
final class ColumnAnalysis {
    private static final double MAD_TO_SD = 1.4826;
    /** A quantity that varies by less than this share of its size is a constant seen through rounding. */
    private static final double ROUNDING = 1e-14;

    private final int drawsPerChain;
    private final int ranked;
    private final SplitChains split;
    private final double[] scratch;
    /** The normal score of each rank, at twice the rank since ties give halves. Zero until it is first needed. */
    private final double[] scoreOfRank;

    ColumnAnalysis(int chains, int drawsPerChain) {
        this.drawsPerChain = drawsPerChain;
        ranked = chains * (drawsPerChain / 2 * 2);
        split = new SplitChains(chains, drawsPerChain);
        scratch = new double[chains * drawsPerChain];
        scoreOfRank = new double[2 * ranked + 1];
    }

    Summary.Row row(String name, boolean parameter, double[] draws, int[] divergentDraws) {
        Ordering ordering = new Ordering(draws);
        double median = ordering.quantile(0.5);
        double q5 = ordering.quantile(0.05);
        double q95 = ordering.quantile(0.95);
        Optional<Summary.Undefined> undefined = undefined(ordering);
        if (undefined.orElse(null) == Summary.Undefined.CONSTANT) {
            // Its spread would be only rounding.
            double none = Double.NaN;
            return new Summary.Row(
                    name, parameter, median, none, 0, none, 0, q5, median, q95, none, none, none, 0, none, none, none,
                    undefined);
        }
        Ordering folded = ordering.folded(median);
        double mean = Vectors.mean(draws, 0, draws.length);
        double sd = draws.length < 2 ? Double.NaN : Math.sqrt(Vectors.variance(draws, 0, draws.length));
        double mcseMean = Double.NaN, mcseSd = Double.NaN, essBulk = Double.NaN;
        double rhat = Double.NaN, essQ5 = Double.NaN, essMedian = Double.NaN, essQ95 = Double.NaN;
        double divergenceScore = 0;
        if (undefined.isEmpty()) {
            split.load(normalScores(ordering));
            essBulk = split.ess();
            rhat = split.rhat();
            divergenceScore = standardisedSum(scratch, divergentDraws);
            double foldedRhat = split.load(normalScores(folded)).rhat();
            rhat = foldedRhat > rhat ? foldedRhat : rhat;
            if (Double.isFinite(mean)) {
                essQ5 = split.loadBelow(draws, q5).ess();
                essMedian = split.loadBelow(draws, median).ess();
                essQ95 = split.loadBelow(draws, q95).ess();
                mcseMean = sd / Math.sqrt(split.load(draws).ess());
                mcseSd = mcseOfSd(draws, mean);
            }
        }
        double mad = Double.isFinite(median) ? MAD_TO_SD * folded.quantile(0.5) : Double.NaN;
        return new Summary.Row(
                name,
                parameter,
                mean,
                mcseMean,
                sd,
                mcseSd,
                mad,
                q5,
                median,
                q95,
                essBulk,
                Math.min(essQ5, essQ95),
                rhat,
                divergenceScore,
                mcseOfQuantile(ordering, 0.05, essQ5),
                mcseOfQuantile(ordering, 0.5, essMedian),
                mcseOfQuantile(ordering, 0.95, essQ95),
                undefined);
    }

    private Optional<Summary.Undefined> undefined(Ordering ordering) {
        if (drawsPerChain < 4) {
            return Optional.of(Summary.Undefined.TOO_FEW_DRAWS);
        }
        double least = ordering.quantile(0);
        double greatest = ordering.quantile(1);
        if (Double.isNaN(least) || (least == greatest && Double.isInfinite(least))) {
            return Optional.of(Summary.Undefined.NOT_FINITE);
        }
        boolean constant = Double.isFinite(least) && greatest - least <= ROUNDING * Math.abs(least);
        return constant ? Optional.of(Summary.Undefined.CONSTANT) : Optional.empty();
    }

    /** Half the gap between the draws at the 16% and 84% points of the share's beta distribution (Vehtari et al. 2021). */
    private static double mcseOfQuantile(Ordering ordering, double share, double ess) {
        if (Double.isNaN(ess)) {
            return ess;
        }
        double[] sorted = ordering.values;
        double a = ess * share + 1, b = ess * (1 - share) + 1;
        int low = betaQuantileInSteps(a, b, -1, sorted.length), high = betaQuantileInSteps(a, b, 1, sorted.length);
        return (sorted[Math.min(high, sorted.length - 1)] - sorted[Math.max(low - 1, 0)]) / 2;
    }

    /** The quantile at the normal share of one sd on a {@code side}, in whole steps of 1 / {@code steps}. */
    private static int betaQuantileInSteps(double a, double b, int side, int steps) {
        double share = 0.5 + side * 0.3413447, mean = a / (a + b);
        int at = (int) Math.max(
                0, Math.min(steps - 1, steps * (mean + side * Math.sqrt(mean * (1 - mean) / (a + b + 1)))));
        while (RegularizedBeta.value((double) at / steps, a, b) > share) {
            at--;
        }
        while (RegularizedBeta.value((at + 1.0) / steps, a, b) <= share) {
            at++;
        }
        return at;
    }

    /** By the delta method, from the variance of the squared deviations. */
    private double mcseOfSd(double[] draws, double mean) {
        for (int i = 0; i < draws.length; i++) {
            scratch[i] = (draws[i] - mean) * (draws[i] - mean);
        }
        double spread = Vectors.variance(scratch, 0, draws.length) * (draws.length - 1) / draws.length;
        return Math.sqrt(spread / split.load(scratch).ess() / Vectors.mean(scratch, 0, draws.length) / 4);
    }

    /** Fills the scratch column. Ties share their mean rank, and draws that splitting drops get no rank of their own. */
    private double[] normalScores(Ordering ordering) {
        double[] values = ordering.values;
        boolean odd = drawsPerChain % 2 == 1;
        int below = 0;
        for (int from = 0, to = 0; from < values.length; from = to) {
            int tied = 0;
            do {
                tied += odd && ordering.indices[to] % drawsPerChain == drawsPerChain / 2 ? 0 : 1;
                to++;
            } while (to < values.length && values[to] == values[from]);
            double score = tied == 0 ? 0 : score(2 * below + tied + 1);
            for (int i = from; i < to; i++) {
                scratch[ordering.indices[i]] = score;
            }
            below += tied;
        }
        return scratch;
    }

    private double score(int twiceRank) {
        if (scoreOfRank[twiceRank] == 0) {
            scoreOfRank[twiceRank] = -Math.sqrt(2) * InverseErfc.value((twiceRank - 0.75) / (ranked + 0.25));
        }
        return scoreOfRank[twiceRank];
    }

    private static double standardisedSum(double[] scores, int[] chosen) {
        double sum = 0;
        for (int draw : chosen) {
            sum += scores[draw];
        }
        return chosen.length == 0 ? 0 : sum / Math.sqrt(chosen.length);
    }
}
