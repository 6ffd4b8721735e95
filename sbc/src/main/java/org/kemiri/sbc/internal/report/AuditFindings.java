package org.kemiri.sbc.internal.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.kemiri.sbc.AuditReport;
import org.kemiri.sbc.RunInfo;
import org.kemiri.sbc.SbcReport;
import org.kemiri.sbc.Verdict;
import org.kemiri.util.internal.Decimals;

/** What a run's audit adds to its ranks, and which test is worth running next. */
final class AuditFindings {
    /** With fewer draws an audit misses a prior's scale that is 6% off. */
    private static final int AMPLE_DRAWS = 5000;

    private AuditFindings() {}

    static List<String> of(SbcReport report) {
        AuditReport audit = report.info().audit().orElse(null);
        if (audit == null
                || report.fits().refused() > 0
                || !report.info().ignored().isEmpty()) return List.of();
        List<String> lines = new ArrayList<>();
        if (audit.findings().isEmpty()) {
            List<String> unjudged = audit.statements().stream()
                    .filter(statement -> statement.outcome() == AuditReport.Outcome.CANNOT_TELL)
                    .map(AuditReport.Statement::where)
                    .distinct()
                    .toList();
            lines.add("Audit: " + audit.headline() + "."
                    + (unjudged.isEmpty() ? "" : " Not judged: " + Figures.names(unjudged) + "."));
            lines.addAll(audit.doubts());
            return lines;
        }
        audit.findings().stream().limit(Findings.MOST_EXPLAINED).forEach(finding -> lines.add(finding.shown()));
        if (report.flagged().isEmpty()) {
            lines.add(
                    report.excludesGrossErrors() && report.fits().areReliable()
                            ? "The posterior is barely affected: on average over these data sets, no ranked quantity is biased by over "
                                    + Decimals.fixed(
                                            Findings.roundedUp(
                                                    report.certainty().largestBias()),
                                            2) + " sd. With fewer data it could be."
                            : "The ranks cannot say how much the posterior is affected.");
            lines.add("If the generator discards data sets by a rule on their data, say so with --generator-filters"
                    + " (in Java, generatorFilters).");
        }
        return lines;
    }

    /** In order of cost: a generator's draws need no fit, and a fit of the real data costs more than a simulated one. */
    static Optional<String> nextStep(SbcReport report) {
        RunInfo info = report.info();
        if (report.verdict() != Verdict.CALIBRATED) return Optional.empty();
        int draws = info.audit().map(AuditReport::draws).orElse(AMPLE_DRAWS);
        String step;
        if (info.isSelfSimulated()) {
            step =
                    "an independent generator. Its audit finds a mistyped line in about a second, which no run like this can";
        } else if (draws > 0
                && draws < AMPLE_DRAWS
                && (info.origin() == RunInfo.Origin.DATASETS || report.requested() < AMPLE_DRAWS / 20)) {
            step = "more draws of the generator, with kemiri audit. They need no fit";
        } else if (report.certainty().simulationsNeeded() > 0) {
            step = "more simulations";
        } else if (info.origin() == RunInfo.Origin.POSTERIOR) {
            return Optional.empty();
        } else {
            step = "posterior SBC on the real data (--posterior), which looks where their posterior lies";
        }
        return Optional.of("The step that would exclude most for its cost: " + step + ".");
    }
}
