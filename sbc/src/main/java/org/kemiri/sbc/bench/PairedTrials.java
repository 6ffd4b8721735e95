package org.kemiri.sbc.bench;

import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.kemiri.util.internal.Decimals;

/** Both sides' trials of one model, paired by seed. */
public record PairedTrials(String model, List<Trial> baseline, List<Trial> candidate) {
    /** Among a thousand estimates, chance passes this many standard errors once in 1,700 runs. */
    private static final double BIAS_LIMIT = 5;
    /** Below this, a fit's own standard errors are too rough to convict it. */
    private static final double TRUSTED_ESS = 400;

    public PairedTrials {
        baseline = List.copyOf(baseline);
        candidate = List.copyOf(candidate);
    }

    /** The ratio of effective draws per gradient. */
    public Ratio perGradient() {
        return Ratio.ofLogs(logRatios(Trial::essPerGradient));
    }

    /** The ratio of effective draws per second. */
    public Ratio perSecond() {
        return Ratio.ofLogs(logRatios(Trial::essPerSecond));
    }

    /** Whether the candidate clearly diverges more often. */
    public boolean divergesMore() {
        return Ratio.ofLogs(logRatios(trial -> 1.0 + trial.divergences())).isAboveOne();
    }

    /** The root mean square error of the known means and sds, in posterior sds; NaN if none is known. */
    public static double error(List<Trial> trials) {
        return Math.sqrt(trials.stream()
                .flatMap(trial -> trial.misses().stream())
                .mapToDouble(miss -> miss.error() * miss.error())
                .average()
                .orElse(Double.NaN));
    }

    /**
     * The estimate that the candidate gets wrong, pooled over seeds, though its fits look healthy. Fits that diverge
     * or mix badly already warn their user, and every Hamiltonian sampler misses the neck of a funnel.
     */
    public Optional<String> silentBias() {
        if (candidate.stream().anyMatch(trial -> trial.divergences() > 0 || trial.ess() < TRUSTED_ESS)) {
            return Optional.empty();
        }
        return biasBeyond(0);
    }

    /** The estimate that is most clearly off, of those that are off by more than {@code tolerance} sds. */
    Optional<String> biasBeyond(double tolerance) {
        String worst = null;
        double worstScore = BIAS_LIMIT;
        int seeds = candidate.size();
        for (int i = 0; i < candidate.get(0).misses().size(); i++) {
            Trial.Miss first = candidate.get(0).misses().get(i);
            double error = 0;
            double variance = first.referenceError() * first.referenceError();
            for (Trial trial : candidate) {
                error += trial.misses().get(i).error() / seeds;
                variance += Math.pow(trial.misses().get(i).standardError() / seeds, 2);
            }
            double score = Math.abs(error) / Math.sqrt(variance);
            if (score > worstScore && Math.abs(error) > tolerance) {
                worstScore = score;
                worst = "on " + model + ", the " + first.statistic() + " is off by " + Decimals.fixed(error, 3)
                        + " sd (" + Decimals.fixed(score, 1) + " standard errors)";
            }
        }
        return Optional.ofNullable(worst);
    }

    double[] logRatios(ToDoubleFunction<Trial> figure) {
        return IntStream.range(0, baseline.size())
                .mapToDouble(
                        i -> Math.log(figure.applyAsDouble(candidate.get(i)) / figure.applyAsDouble(baseline.get(i))))
                .toArray();
    }
}
