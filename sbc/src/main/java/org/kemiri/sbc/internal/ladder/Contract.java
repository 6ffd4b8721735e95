package org.kemiri.sbc.internal.ladder;

import java.util.ArrayList;
import java.util.List;
import org.kemiri.sbc.FitHealth;
import org.kemiri.sbc.Ladder.Rung;
import org.kemiri.sbc.Ladder.Status;
import org.kemiri.sbc.Ladder.Step;
import org.kemiri.sbc.internal.report.Blame;
import org.kemiri.sbc.internal.report.Figures;
import org.kemiri.sbc.internal.run.Experiment;
import org.kemiri.util.internal.Plural;

/** The generator's rung: it runs, and the model accepts and reads what it makes. */
final class Contract {
    private static final int TRIES = 200;

    /** A wide prior now and then overflows a draw or rounds it onto a bound. Calibration weighs those. */
    private static final double MOST_MISHAPS = 0.05;

    private Contract() {}

    static Step check(Experiment experiment) {
        int tries = Math.min(TRIES, experiment.scenarios().available());
        List<String> mishaps = new ArrayList<>();
        int ungenerated = 0;
        for (int number = 1; number <= tries; number++) {
            FitHealth health = experiment.rehearse(number);
            if (health.status() != FitHealth.Status.FAILED) continue;
            String detail = "Simulation " + number + ": " + health.failure();
            Blame blame = Blame.of(health);
            if (blame == Blame.REFUSAL) return failed("simulated data break the model's declarations", List.of(detail));
            if (blame == Blame.CRASH) return failed("the model crashes on simulated data", List.of(detail));
            if (blame == Blame.GENERATOR) ungenerated++;
            mishaps.add(detail);
        }
        List<String> ignored = experiment.info().ignored();
        if (!ignored.isEmpty()) return failed("simulated data never reach the density", ignored);
        if (mishaps.size() > MOST_MISHAPS * tries) {
            String share = mishaps.size() + " of " + tries + " simulations";
            return failed(
                    ungenerated == mishaps.size()
                            ? "the generator failed in " + share
                            : share + " failed, or have true values that the model forbids",
                    mishaps.subList(0, 1));
        }
        String summary = Plural.count(tries - mishaps.size(), "simulation") + " of "
                + Figures.names(experiment.scenarios().simulated()) + " from "
                + experiment.scenarios().origin().description() + " meet the model's declarations"
                + (mishaps.isEmpty() ? "" : "; " + mishaps.size() + " failed");
        List<String> details = new ArrayList<>(mishaps.subList(0, Math.min(1, mishaps.size())));
        experiment.redraws().ifPresent(details::add);
        return new Step(Rung.GENERATOR, Status.PASSED, summary, details);
    }

    private static Step failed(String summary, List<String> details) {
        return new Step(Rung.GENERATOR, Status.FAILED, summary, details);
    }
}
