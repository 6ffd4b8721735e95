package org.kemiri.sbc.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.kemiri.sampler.ApproximationReport;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sbc.SbcReport;
import org.kemiri.sbc.Verdict;
import org.kemiri.util.internal.Decimals;
import org.kemiri.util.internal.TextTable;

/**
 * What the bench found. Its {@code toString} is the report for a terminal.
 *
 * @param approximations if the candidate is an approximation, its own reports on each model, by the model's name
 */
public record BenchReport(
        String baseline,
        String candidate,
        List<PairedTrials> comparisons,
        Optional<Invariance> invariance,
        List<Calibration> calibrations,
        Map<String, List<ApproximationReport>> approximations) {
    /** No approximation is exact, so its errors count only beyond this many posterior sds. */
    private static final double TOLERANCE = 0.1;

    /** The verdict on the candidate. */
    public enum Outcome {
        /** More effective draws per gradient or per second, no fewer by the other measure, and no more divergences. */
        BETTER,
        /** Fewer by one measure, and no more by the other. */
        WORSE,
        /** No clear difference, or a trade-off. */
        UNDECIDED,
        /** The candidate samples the wrong distribution, so its speed is beside the point. */
        BIASED;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The candidate's SBC on one model. */
    public record Calibration(String model, SbcReport report) {}

    public BenchReport {
        comparisons = List.copyOf(comparisons);
        calibrations = List.copyOf(calibrations);
        approximations = Map.copyOf(approximations);
    }

    /** Of a candidate that runs chains. */
    public BenchReport(
            String baseline,
            String candidate,
            List<PairedTrials> comparisons,
            Optional<Invariance> invariance,
            List<Calibration> calibrations) {
        this(baseline, candidate, comparisons, invariance, calibrations, Map.of());
    }

    /** Effective draws per gradient, as a geometric mean over the models. */
    public Ratio perGradient() {
        return overall(Trial::essPerGradient);
    }

    /** Effective draws per second, as a geometric mean over the models. */
    public Ratio perSecond() {
        return overall(Trial::essPerSecond);
    }

    /** Each sign that the candidate is biased, in words. */
    public List<String> biases() {
        List<String> signs = new ArrayList<>();
        invariance
                .filter(test -> !test.passed())
                .ifPresent(test -> signs.add("it does not leave its target invariant"));
        calibrations.stream()
                .filter(run -> run.report.verdict() == Verdict.MISCALIBRATED)
                .forEach(run -> signs.add("it is miscalibrated on " + run.model));
        for (PairedTrials comparison : comparisons) {
            List<ApproximationReport> own = approximations.getOrDefault(comparison.model(), List.of());
            (own.isEmpty() ? comparison.silentBias() : comparison.biasBeyond(TOLERANCE)).ifPresent(signs::add);
            if (2 * distrusted(own) > own.size()) {
                signs.add("on " + comparison.model() + ", most of its fits say that they should not be trusted");
            }
        }
        return signs;
    }

    public Outcome outcome() {
        if (!biases().isEmpty()) {
            return Outcome.BIASED;
        }
        if (gains() == loses()) {
            return Outcome.UNDECIDED;
        }
        return loses() ? Outcome.WORSE : divergingMore().isEmpty() ? Outcome.BETTER : Outcome.UNDECIDED;
    }

    /** Why the outcome is what it is. */
    public String reason() {
        return switch (outcome()) {
            case BIASED -> String.join("; ", biases());
            case BETTER, WORSE ->
                Decimals.fixed(perGradient().estimate(), 2) + " times the effective draws per gradient, and "
                        + Decimals.fixed(perSecond().estimate(), 2) + " times per second";
            case UNDECIDED ->
                !gains()
                        ? "no clear difference; more seeds would narrow the intervals"
                        : loses()
                                ? "it gains by one measure and loses by the other"
                                : "it is faster, but diverges more on " + String.join(", ", divergingMore());
        };
    }

    @Override
    public String toString() {
        List<List<String>> table = new ArrayList<>();
        table.add(List.of("", "per gradient", "per second", "error", "divergences"));
        for (PairedTrials row : comparisons) {
            table.add(List.of(
                    row.model(),
                    row.perGradient().toString(),
                    row.perSecond().toString(),
                    error(row.candidate()) + " / " + error(row.baseline()),
                    divergences(row.candidate()) + " / " + divergences(row.baseline())));
        }
        table.add(
                List.of("geometric mean", perGradient().toString(), perSecond().toString(), "", ""));
        StringBuilder text = new StringBuilder("Effective draws of " + candidate + " over those of " + baseline
                + ", with 99% intervals from " + comparisons.get(0).baseline().size()
                + " seeds.\nErrors (in posterior sds) and divergences are candidate / baseline.\n\n");
        TextTable.ofNumbers(table).forEach(line -> text.append(line).append('\n'));
        if (approximations.isEmpty()) {
            text.append("\nInvariance: ")
                    .append(invariance.map(Invariance::toString).orElse("not tested"));
        } else {
            comparisons.forEach(comparison -> text.append("\n" + describeApproximations(comparison)));
        }
        for (Calibration run : calibrations) {
            text.append("\nSBC on " + run.model + ": " + run.report.verdict().label() + " with "
                    + run.report.simulations() + " simulations");
        }
        return text + (calibrations.isEmpty() ? "\nSBC: not run" : "") + "\n\n"
                + outcome().label() + ": " + reason();
    }

    private String describeApproximations(PairedTrials comparison) {
        String model = comparison.model();
        List<ApproximationReport> own = approximations.getOrDefault(model, List.of());
        double median =
                own.stream().mapToDouble(ApproximationReport::paretoK).sorted().toArray()[own.size() / 2];
        String tail = median == Double.NEGATIVE_INFINITY
                ? "the weights have no tail"
                : "the median Pareto k is " + (Double.isFinite(median) ? Decimals.fixed(median, 2) : "infinite");
        String accuracy = comparison.candidate().get(0).misses().isEmpty()
                ? "Its errors are not known, since the baseline's long fit could not be trusted."
                : comparison.biasBeyond(TOLERANCE).isPresent()
                        ? "It is not accurate to " + TOLERANCE + " sd."
                        : "No mean or sd is clearly off by more than " + TOLERANCE + " sd.";
        return "On " + model + ", " + tail + ", and " + distrusted(own) + " of " + own.size()
                + " fits should not be trusted. " + accuracy;
    }

    private static long distrusted(List<ApproximationReport> reports) {
        return reports.stream().filter(report -> !report.isReliable()).count();
    }

    private boolean gains() {
        return perGradient().isAboveOne() || perSecond().isAboveOne();
    }

    private boolean loses() {
        return perGradient().isBelowOne() || perSecond().isBelowOne();
    }

    private List<String> divergingMore() {
        return comparisons.stream()
                .filter(PairedTrials::divergesMore)
                .map(PairedTrials::model)
                .toList();
    }

    private Ratio overall(ToDoubleFunction<Trial> figure) {
        double[] means = new double[comparisons.get(0).baseline().size()];
        comparisons.forEach(
                comparison -> Vectors.addScaled(means, 1.0 / comparisons.size(), comparison.logRatios(figure)));
        return Ratio.ofLogs(means);
    }

    private static String error(List<Trial> trials) {
        double error = PairedTrials.error(trials);
        return Double.isNaN(error) ? "-" : Decimals.fixed(error, 3);
    }

    private static long divergences(List<Trial> trials) {
        return trials.stream().mapToLong(Trial::divergences).sum();
    }
}
