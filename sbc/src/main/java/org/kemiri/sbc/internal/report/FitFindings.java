package org.kemiri.sbc.internal.report;

import static org.kemiri.sbc.internal.report.Figures.names;
import static org.kemiri.util.internal.Plural.count;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.kemiri.sbc.Cause;
import org.kemiri.sbc.FitCounts;
import org.kemiri.sbc.QuantityReport;
import org.kemiri.sbc.SbcReport;
import org.kemiri.sbc.Simulation;
import org.kemiri.sbc.Verdict;

/** The findings on fits that were unhealthy or failed, and on simulations that gave no ranks. */
final class FitFindings {
    private final SbcReport report;
    private final List<String> lines = new ArrayList<>();

    private FitFindings(SbcReport report) {
        this.report = report;
    }

    static List<String> of(SbcReport report) {
        FitFindings findings = new FitFindings(report);
        findings.fits();
        findings.failures();
        return findings.lines;
    }

    private void fits() {
        FitCounts fits = report.fits();
        if (fits.unhealthy() > 0) {
            StringJoiner kinds = new StringJoiner(", ", "Of " + count(fits.total(), "fit") + ", ", ".");
            if (fits.failed() > 0) kinds.add(fits.failed() + " failed");
            if (fits.poorlyMixed() > 0) kinds.add(fits.poorlyMixed() + " mixed poorly");
            if (fits.missedMode() > 0) kinds.add(fits.missedMode() + " missed a mode");
            if (fits.divergent() > 0) kinds.add(fits.divergent() + " diverged often");
            lines.add(kinds
                    + (fits.areReliable() || report.verdict() != Verdict.UNRELIABLE
                            ? ""
                            : " That is too many for uniform ranks to vouch for the model."));
        }
        if (fits.missedMode() > 0) {
            lines.add("The posterior has two modes or more: in " + count(fits.missedMode(), "simulation")
                    + " the fit stayed at one, and the true values lay at another.");
        }
        if (report.cause() != Cause.MODES) adviseOnFits(fits);
    }

    private void adviseOnFits(FitCounts fits) {
        int troubled = fits.poorlyMixed() + fits.divergent();
        boolean spoilRun = !fits.areReliable() && troubled > fits.failed() + fits.missedMode();
        if (fits.mostDiverge() || (spoilRun && fits.divergent() >= fits.poorlyMixed())) {
            lines.add(
                    "Against divergences, try a higher target acceptance, tighter priors, or the other of a hierarchy's centred and non-centred forms.");
        } else if (spoilRun) {
            lines.add("Against poor mixing, try longer fits with --thin or --max-gradients, or tighter priors.");
        }
    }

    private void failures() {
        FitCounts fits = report.fits();
        if (fits.ungenerated() > 0) {
            lines.add("The generator failed in " + count(fits.ungenerated(), "simulation")
                    + ". That can bend a right model's ranks, so "
                    + (report.cause() == Cause.GENERATOR
                            ? "they are not judged. Mend the generator first."
                            : "the tests allow for any ranks there."));
        }
        Set<Blame> shown = EnumSet.noneOf(Blame.class);
        for (int i = 0; i < fits.failures().size(); i++) {
            Simulation failed = fits.failures().get(i);
            if (shown.add(Blame.of(failed.health())) || i < Findings.MOST_EXPLAINED) {
                lines.add("Simulation " + failed.number() + " failed: "
                        + failed.health().failure());
            }
        }
        List<String> incomplete = report.quantities().stream()
                .filter(quantity -> quantity.ranked() < fits.total() - fits.failed())
                .map(QuantityReport::name)
                .toList();
        if (!incomplete.isEmpty()) {
            lines.add("Some true values break the model's constraints. Those simulations have no rank for "
                    + names(incomplete) + ".");
        }
        if (fits.rejections() > 0) {
            lines.add("The rejection rule turned down " + count(fits.rejections(), "data set")
                    + ". The verdict holds only for data that it accepts.");
        }
        if (report.quantities().isEmpty() && fits.total() > fits.failed()) lines.add("No quantity ever varies.");
    }
}
