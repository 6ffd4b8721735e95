package org.kemiri.sbc.internal.report;

import static org.kemiri.sbc.internal.report.Figures.names;
import static org.kemiri.sbc.internal.report.Figures.percent;
import static org.kemiri.util.internal.Decimals.fixed;
import static org.kemiri.util.internal.Decimals.significant;
import static org.kemiri.util.internal.Plural.count;

import java.util.ArrayList;
import java.util.List;
import org.kemiri.sbc.AuditReport;
import org.kemiri.sbc.Cause;
import org.kemiri.sbc.Certainty;
import org.kemiri.sbc.FitCounts;
import org.kemiri.sbc.QuantityReport;
import org.kemiri.sbc.RunInfo;
import org.kemiri.sbc.SbcReport;
import org.kemiri.sbc.SbcReport.Extreme;
import org.kemiri.sbc.Shape;
import org.kemiri.sbc.Simulation;
import org.kemiri.sbc.Verdict;

/** A report in sentences, the same on the terminal, in a failed test and on the page. */
public final class Findings {
    static final int MOST_EXPLAINED = 3;

    /** Up to here the tests have little power, and single ranks are worth reading. */
    private static final int QUICK_LOOK = 50;

    private final SbcReport report;
    private final List<String> lines = new ArrayList<>();

    private Findings(SbcReport report) {
        this.report = report;
    }

    public static String headline(SbcReport report) {
        return title(report) + " (" + extent(report) + ")";
    }

    public static String title(SbcReport report) {
        String basis = report.info()
                .fallback()
                .map(reason -> ", by posterior SBC on the real data, since " + reason)
                .orElse("");
        return report.info().model() + " is " + report.verdict().label() + qualification(report) + basis;
    }

    /** What the bare verdict would leave a reader to guess wrongly. */
    private static String qualification(SbcReport report) {
        FitCounts fits = report.fits();
        return switch (report.cause()) {
            case CRASH -> ": it crashes";
            case MODES -> " as sampled: its posterior has several modes";
            case GENERATOR -> ": the generator fails";
            case NONE -> report.simulations() < SbcReport.LEAST_SIMULATIONS ? ": the run is too short" : "";
            case MISMATCH ->
                fits.refused() > 0
                        ? ": it refuses simulated data"
                        : !report.info().ignored().isEmpty()
                                ? ": it ignores simulated data"
                                : report.info().differences().isEmpty()
                                        ? ""
                                        : ": it differs from its generator at "
                                                + report.info()
                                                        .differences()
                                                        .get(0)
                                                        .where();
            case SAMPLER, UNCLEAR ->
                2L * fits.unhealthy() > fits.total()
                        ? " as sampled: most fits are unhealthy"
                        : fits.mostDiverge() ? " as sampled: most fits have divergences" : "";
        };
    }

    /** What the verdict rests on. */
    public static String extent(SbcReport report) {
        FitCounts fits = report.fits();
        String extent = switch (report.ending()) {
            case COMPLETE -> count(fits.total(), "simulation");
            case STOPPED_EARLY -> "stopped early at " + fits.total() + " of " + report.requested() + " simulations";
            case INTERRUPTED ->
                "PARTIAL: interrupted at " + fits.total() + " of " + report.requested() + " simulations";
        };
        String health = fits.unhealthy() == 0 ? "all fits healthy" : count(fits.unhealthy(), "unhealthy fit");
        return extent + ", seed " + report.info().seed() + ", " + health;
    }

    public static List<String> of(SbcReport report) {
        Findings findings = new Findings(report);
        findings.certainFaults();
        findings.lines.addAll(AuditFindings.of(report));
        findings.unreadData();
        findings.flaggedQuantities();
        findings.cause();
        findings.lines.addAll(FitFindings.of(report));
        if (report.requested() <= QUICK_LOOK) findings.extremeRanks();
        findings.certainty();
        AuditFindings.nextStep(report).ifPresent(findings.lines::add);
        return List.copyOf(findings.lines);
    }

    /** The faults that need no test. */
    private void certainFaults() {
        FitCounts fits = report.fits();
        if (fits.crashed() > 0) {
            lines.add("The model crashed in " + count(fits.crashed(), "simulation") + ". That is a bug, however rare.");
        }
        if (fits.refused() > 0) {
            lines.add("The model refused the data of " + count(fits.refused(), "simulation")
                    + ". It rules out what the generator can make, so one of the two is wrong.");
        }
        lines.addAll(report.info().ignored());
    }

    private boolean hasCertainFault() {
        return report.fits().crashed()
                        + report.fits().refused()
                        + report.info().ignored().size()
                        + report.info().differences().size()
                > 0;
    }

    private void unreadData() {
        RunInfo info = report.info();
        if (info.unread().isEmpty() || !info.ignored().isEmpty()) return;
        lines.add("The posterior does not depend on " + names(info.unread()) + "."
                + (info.ignoresData()
                        ? " A model that ignores its data returns the prior, and is never called calibrated."
                        : ""));
    }

    private void flaggedQuantities() {
        List<QuantityReport> flagged = report.flagged();
        for (QuantityReport quantity : flagged.subList(0, Math.min(MOST_EXPLAINED, flagged.size()))) {
            lines.add(quantity.name() + ": " + meaning(quantity));
        }
        if (flagged.size() > MOST_EXPLAINED) {
            List<QuantityReport> rest = flagged.subList(MOST_EXPLAINED, flagged.size());
            lines.add("Also flagged: "
                    + names(rest.stream().map(QuantityReport::name).toList()) + ".");
        }
        if (flagged.size() == 1 && flagged.get(0).name().equals(RunInfo.LOG_LIKELIHOOD)) {
            if (flagged.get(0).shape() == Shape.UNDERESTIMATES && report.cause() == Cause.MISMATCH) {
                lines.add("The truth fits the data better than the posterior's draws do, yet every parameter passes."
                        + " Look for data that the model leaves out.");
            }
        }
    }

    private String meaning(QuantityReport quantity) {
        Shape shape = quantity.shape();
        boolean shifted = shape == Shape.OVERESTIMATES || shape == Shape.UNDERESTIMATES;
        if (!shifted || !quantity.name().startsWith(RunInfo.PRIOR_DISTANCE + "("))
            return shape.meaning() + ". " + size(quantity);
        boolean loose = shape == Shape.OVERESTIMATES;
        String meaning = "the draws lie " + (loose ? "further from" : "nearer to")
                + " the middle of the generator's prior than the true values do.";
        boolean alone = report.flagged().stream().allMatch(other -> other.name().startsWith(RunInfo.PRIOR_DISTANCE));
        if (!alone || report.cause() != Cause.MISMATCH) return meaning;
        return meaning + " Look for a prior that is " + (loose ? "missing, or looser" : "tighter")
                + " than the generator's.";
    }

    private static String size(QuantityReport quantity) {
        QuantityReport.Coverage coverage = quantity.coverage(0.9);
        int last = quantity.histogram().size() - 1;
        return switch (quantity.shape()) {
            case OVERESTIMATES, UNDERESTIMATES ->
                "The true values average " + significant(quantity.meanTruth(), 3) + ", the posterior means "
                        + significant(quantity.meanEstimate(), 3) + ".";
            case SPIKE ->
                "It is below all draws in " + quantity.count(0, 1) + " fits and above them in "
                        + quantity.count(last, last + 1) + ", where " + significant(quantity.ranked() / (last + 1.0), 2)
                        + " each are expected.";
            default ->
                "Its " + percent(coverage.nominal()) + " intervals hold the truth "
                        + percent(coverage.observed().value()) + " of the time.";
        };
    }

    private void cause() {
        if (report.flagged().isEmpty() || hasCertainFault()) return;
        lines.add(
                switch (report.cause()) {
                    case SAMPLER -> samplerSign() + ", which points at the sampler.";
                    case MODES ->
                        "The fits that missed a mode can account for these ranks, so the model may be right."
                                + " If the modes mirror each other, order or bound the parameters to leave one.";
                    case MISMATCH ->
                        "Healthy fits show the error, which points at a mismatch between the model and the generator:"
                                + " compare their priors and likelihoods.";
                    default ->
                        "Too many fits are unhealthy to tell a sampler's fault from the model's. Mend the fits first.";
                });
        int worst = report.quantities().get(0).mostExtreme();
        lines.add("Simulation " + worst + " is the most extreme: see it with --replay " + worst + ", or sbc.replay("
                + worst + ") in Java.");
    }

    private String samplerSign() {
        if (report.info().isSelfSimulated()) return "The model made these data itself";
        FitCounts fits = report.fits();
        return fits.mostDiverge()
                ? fits.withDivergences() + " of the fits have divergences"
                : report.info().audit().filter(AuditReport::vouchesForAll).isPresent()
                        ? "The audit found the model to agree with its generator"
                        : "The bad ranks cluster in unhealthy fits";
    }

    private void extremeRanks() {
        List<Extreme> extremes = report.extremes();
        double expected = 2.0
                * report.quantities().stream().mapToInt(QuantityReport::ranked).sum()
                / (report.info().draws() + 1);
        lines.add("A run this short finds only gross errors. Ranks at either end: " + extremes.size() + ", where "
                + significant(expected, 2) + " are expected.");
        for (Extreme extreme : extremes.subList(0, Math.min(5, extremes.size()))) {
            Simulation.Ranked value = extreme.value();
            lines.add("Simulation " + extreme.simulation() + ": " + extreme.quantity() + " = "
                    + significant(value.truth(), 3) + " is " + (value.rank() == 0 ? "below" : "above") + " every draw, "
                    + significant(Math.abs(value.zScore()), 2) + " sd from their mean.");
        }
    }

    static double roundedUp(double limit) {
        return Math.ceil(100 * limit) / 100;
    }

    private void certainty() {
        if (report.cause() == Cause.NONE
                && !report.excludesGrossErrors()
                && report.fits().areReliable()) {
            lines.add("The run excludes no error, so it does not call the model calibrated. That takes "
                    + (report.simulations() < SbcReport.LEAST_SIMULATIONS
                            ? "at least " + SbcReport.LEAST_SIMULATIONS + " simulations."
                            : "more ranks, or more draws in each fit."));
        }
        if (report.verdict() == Verdict.UNRELIABLE || report.info().ignoresData() || hasCertainFault()) return;
        Certainty certainty = report.certainty();
        if (report.verdict() == Verdict.CALIBRATED) {
            // Ranks pool the data sets, so they say nothing of errors that cancel between them.
            String excluded = "Averaged over data sets, the ranked quantities are biased by at most "
                    + fixed(roundedUp(certainty.largestBias()), 2)
                    + " sd, and their sds match their actual errors to within "
                    + percent(roundedUp(certainty.largestWidthError())) + "."
                    + (certainty.discrete().isEmpty()
                            ? ""
                            : " Ties may hide larger errors in " + names(certainty.discrete()) + ".");
            String next = certainty.simulationsNeeded() == 0
                    ? ""
                    : " Reaching " + significant(certainty.tolerance(), 3) + " sd and "
                            + significant(100 * certainty.tolerance(), 3) + "% takes about "
                            + significant((double) certainty.simulationsNeeded(), 2) + " more simulations.";
            lines.add("The run found no error. " + excluded + next);
        }
        double log = certainty.logBayesFactor();
        double probability = Math.min(certainty.probability(), Math.nextDown(1.0));
        String odds = Figures.fromLog(Math.abs(log), 2);
        String side = odds.equals("1")
                ? ", which favours neither side"
                : " to 1 " + (log >= 0 ? "for" : "against") + " calibration";
        lines.add("The Bayes factor is " + odds + side + ". From a prior of " + significant(certainty.prior(), 6)
                + ", the probability that it is calibrated is " + Figures.probability(probability) + ".");
    }
}
