package org.kemiri.sbc.internal.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.kemiri.sbc.AuditReport;
import org.kemiri.sbc.Cause;
import org.kemiri.sbc.Certainty;
import org.kemiri.sbc.Criteria;
import org.kemiri.sbc.FitCounts;
import org.kemiri.sbc.FitHealth;
import org.kemiri.sbc.FitHealth.Status;
import org.kemiri.sbc.QuantityReport;
import org.kemiri.sbc.RunInfo;
import org.kemiri.sbc.SbcReport;
import org.kemiri.sbc.SbcReport.Ending;
import org.kemiri.sbc.Simulation;
import org.kemiri.sbc.internal.stats.BayesFactor;
import org.kemiri.sbc.internal.stats.Normal;
import org.kemiri.sbc.internal.stats.RankModel;
import org.kemiri.sbc.internal.stats.Uniformity;

/** Takes simulations in order and judges them, in memory that does not grow with their number. */
public final class Tally {
    /** The chance of calling a right model miscalibrated, over all quantities, tests and looks. */
    public static final double FALSE_ALARMS = 0.01;

    /** The part of them that an audit may spend. */
    public static final double AUDIT_FALSE_ALARMS = 0.002;

    /** The early looks get the smaller part: the simulations that they need grow only with its log. */
    private static final double EARLY_FALSE_ALARMS = 0.002;

    private static final int MOST_SAMPLED = 1000;
    private static final int MOST_SAMPLED_RANKS = 300_000;
    private static final int MOST_FAILURES = 5;

    private final RunInfo info;
    private final Criteria criteria;
    private final RankModel model;
    private final BayesFactor evidence;
    private final List<QuantityTally> quantities = new ArrayList<>();
    private final List<Simulation> sample = new ArrayList<>();
    private final List<Simulation> failures = new ArrayList<>();
    private final int[] byStatus = new int[Status.values().length];
    private final int[] byBlame = new int[Blame.values().length];
    private int count;
    private int withDivergences;
    private long rejections;
    private long gradients;
    private boolean certain;

    public Tally(RunInfo info, Criteria criteria) {
        this.info = info;
        this.criteria = criteria;
        model = new RankModel(info.draws() + 1);
        evidence = new BayesFactor(info.quantities().size(), model);
        for (String name : info.quantities()) quantities.add(new QuantityTally(name, model.bins()));
    }

    public int count() {
        return count;
    }

    public boolean wantsMore() {
        return count < criteria.simulations() && !certain;
    }

    public void add(Simulation simulation) {
        FitHealth health = simulation.health();
        count++;
        byStatus[health.status().ordinal()]++;
        if (health.divergences() > 0) withDivergences++;
        rejections += simulation.rejections();
        gradients += health.gradients();
        if (count <= MOST_SAMPLED && (long) count * quantities.size() <= MOST_SAMPLED_RANKS) sample.add(simulation);
        if (health.status() == Status.FAILED) {
            boolean firstOfItsKind = byBlame[Blame.of(health).ordinal()]++ == 0;
            if (firstOfItsKind || failures.size() < MOST_FAILURES) failures.add(simulation);
        }
        for (int q = 0; q < simulation.quantities().size(); q++) {
            Simulation.Ranked ranked = simulation.quantities().get(q);
            if (ranked.isMissing()) continue;
            quantities.get(q).add(simulation, ranked);
            evidence.add(q, ranked.rank());
        }
        // Once the generator has failed, the evidence is no longer a martingale for a right model.
        certain |= criteria.stopEarly()
                && failed(Blame.GENERATOR) == 0
                && evidence.against() >= -Math.log(EARLY_FALSE_ALARMS);
    }

    private int failed(Blame blame) {
        return byBlame[blame.ordinal()];
    }

    private FitCounts fits() {
        return new FitCounts(
                byStatus[Status.HEALTHY.ordinal()],
                byStatus[Status.DIVERGENT.ordinal()],
                byStatus[Status.POORLY_MIXED.ordinal()],
                byStatus[Status.MISSED_MODE.ordinal()],
                byStatus[Status.FAILED.ordinal()],
                failed(Blame.GENERATOR),
                failed(Blame.CRASH),
                failed(Blame.REFUSAL),
                withDivergences,
                rejections,
                gradients,
                failures);
    }

    public SbcReport report() {
        FitCounts fits = fits();
        int[] varying = IntStream.range(0, quantities.size())
                .filter(q -> quantities.get(q).varies())
                .toArray();
        int[][] histograms = new int[varying.length][];
        int strongest = 0;
        for (int i = 0; i < varying.length; i++) {
            histograms[i] = quantities.get(varying[i]).histogram();
            if (certain && evidence.against(varying[i]) > evidence.against(varying[strongest])) strongest = i;
        }
        // A generator that fails for some true values takes them out of the prior. A failed fit only selects data.
        Uniformity[] tests = Uniformity.of(histograms, fits.ungenerated());
        List<QuantityReport> reports = new ArrayList<>();
        for (int i = 0; i < varying.length; i++) {
            boolean flagged = tests[i].adjustedP() <= level() || (certain && i == strongest);
            reports.add(quantities.get(varying[i]).report(tests[i], flagged, model));
        }
        reports.sort(Comparator.comparing((QuantityReport report) -> !report.flagged())
                .thenComparingDouble(QuantityReport::logGamma));
        Ending ending =
                count == criteria.simulations() ? Ending.COMPLETE : certain ? Ending.STOPPED_EARLY : Ending.INTERRUPTED;
        return new SbcReport(
                info, criteria.simulations(), ending, reports, fits, cause(reports, fits), certainty(reports), sample);
    }

    private double level() {
        return FALSE_ALARMS
                - (criteria.stopEarly() ? EARLY_FALSE_ALARMS : 0)
                - (info.audit().isPresent() ? AUDIT_FALSE_ALARMS : 0);
    }

    /** Whether any test rejects these histograms, wherever {@code unknown} further ranks may lie. */
    private boolean rejects(Function<QuantityTally, int[]> histogram, int unknown) {
        int[][] histograms =
                quantities.stream().filter(QuantityTally::varies).map(histogram).toArray(int[][]::new);
        return Arrays.stream(Uniformity.of(histograms, unknown)).anyMatch(test -> test.adjustedP() <= level());
    }

    private Cause cause(List<QuantityReport> reports, FitCounts fits) {
        if (fits.crashed() > 0) return Cause.CRASH;
        if (fits.refused() > 0
                || !info.ignored().isEmpty()
                || !info.differences().isEmpty()) return Cause.MISMATCH;
        if (reports.isEmpty() || !reports.get(0).flagged()) {
            boolean bent = !fits.coversPrior() || (fits.ungenerated() > 0 && rejects(QuantityTally::histogram, 0));
            return bent ? Cause.GENERATOR : Cause.NONE;
        }
        if (fits.missedMode() > 0
                && !rejects(QuantityTally::histogramWithoutMissedModes, fits.ungenerated() + fits.missedMode())) {
            return Cause.MODES;
        }
        if (info.isSelfSimulated()) return Cause.SAMPLER;
        if (info.ignoresData()) return Cause.MISMATCH;
        QuantityReport worst = reports.get(0);
        QuantityTally tally = quantities.get(info.quantities().indexOf(worst.name()));
        double[] badness = model.chances(worst.bias().value(), worst.width().value());
        if (tally.clustersInUnhealthyFits(badness) && (!fits.areReliable() || tally.healthyFitsPass())) {
            return Cause.SAMPLER;
        }
        // A chain that never enters a funnel's neck can look healthy, so "healthy" means little among such neighbours.
        if (fits.mostDiverge()
                || info.audit().filter(AuditReport::vouchesForAll).isPresent()) return Cause.SAMPLER;
        return fits.areReliable() ? Cause.MISMATCH : Cause.UNCLEAR;
    }

    private Certainty certainty(List<QuantityReport> reports) {
        double bias = reports.isEmpty() ? ErrorFit.MAX_BIAS : 0;
        double width = reports.isEmpty() ? ErrorFit.MAX_WIDTH : 1;
        for (QuantityReport report : reports) {
            bias = Math.max(bias, Math.max(-report.bias().lower(), report.bias().upper()));
            width = Math.max(
                    width, Math.max(1 / report.width().lower(), report.width().upper()));
        }
        double tolerance = criteria.tolerance();
        long needed = 0;
        if (bias > tolerance || width > 1 + tolerance) {
            // Each of the intervals' ends gets an equal part of the 20% chance of falling short.
            double reach = Normal.Z99 - Normal.quantile(0.2 / (4 * Math.max(1, reports.size())));
            double[] variances = ErrorFit.unitVariances(model);
            double error =
                    Math.max(Math.sqrt(variances[0]) / tolerance, Math.sqrt(variances[1]) / Math.log1p(tolerance));
            long total = (long) Math.ceil(Math.pow(reach * error, 2));
            needed = total > count ? total - count : count; // past the plan and still short: double the run
        }
        List<String> discrete = IntStream.range(0, quantities.size())
                .filter(q -> quantities.get(q).varies() && quantities.get(q).isDiscrete())
                .mapToObj(info.quantities()::get)
                .toList();
        return new Certainty(-evidence.against(), criteria.prior(), bias, width - 1, tolerance, needed, discrete);
    }
}
