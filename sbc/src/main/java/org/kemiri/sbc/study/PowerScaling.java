package org.kemiri.sbc.study;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.kemiri.internal.audit.Place;
import org.kemiri.sampler.Draws;
import org.kemiri.sbc.FitHealth.Status;
import org.kemiri.sbc.internal.stats.Normal;
import org.kemiri.sbc.study.Fits.Result;
import org.kemiri.sbc.study.SensitivityReport.Finding;
import org.kemiri.sbc.study.SensitivityReport.Scaled;
import org.kemiri.util.internal.Decimals;

/** One run of a {@link Sensitivity}: scales each prior, judges it, and searches for the powers that flip the decision. */
final class PowerScaling {
    private static final double MATTERS = 0.1;

    /** The search for a flip tries these factors each way, and then halves the gap until it is this narrow. */
    private static final double[] FACTORS = {2, 4, 16, 64};

    private static final double NARROW = 1.5;

    private record Wanted(ScaledPrior prior, double power) {}

    private final PowerFits fits;
    private final FitRun run;
    private final List<double[]> positions;
    private final double[][] values;
    private final Scaled fitted;
    private final List<ScaledPrior> priors = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    PowerScaling(PowerFits fits, FitRun run, Draws draws) {
        this.fits = fits;
        this.run = run;
        positions = IntStream.range(0, draws.size())
                .mapToObj(draw -> PreparedFits.position(fits.posterior, draws, draw))
                .toList();
        values = fits.quantitiesAt(positions, fits.seed);
        fitted = fits.summarise(1, values, Weights.of(new double[positions.size()]));
    }

    SensitivityReport report() {
        List<Place> flat = new ArrayList<>();
        for (int i = 0, count = fits.model.priors().size(); i < count; i++) {
            ScaledPrior prior = new ScaledPrior(fits, i, positions, fitted);
            if (prior.isFlat()) flat.add(prior.statement.place());
            else priors.add(prior);
        }
        note("Not scaled, since they are flat or unused: ", flat);
        note("Not scaled, since another parameter sets their scale: ", fits.model.standardised());
        noteLines(
                "Not scaled, since their unknowns are discrete: ",
                fits.model.summed().unknowns().values());
        note("Not scaled, since they are no distribution of a parameter: ", fits.model.otherTerms());
        scale(priors.stream()
                .flatMap(prior -> List.of(new Wanted(prior, 0.5), new Wanted(prior, 2)).stream())
                .toList());
        for (ScaledPrior prior : priors) {
            if (prior.movement(prior.mostMoved()) >= MATTERS || !prior.lost.isEmpty()) prior.finding = Finding.MATTERS;
        }
        new Conflicts(fits, run, PowerFits.spread(positions), priors).judge();
        if (fits.decision != null) searchForFlips();
        List<SensitivityReport.Prior> found = priors.stream()
                .sorted(Comparator.<ScaledPrior, Finding>comparing(prior -> prior.finding)
                        .thenComparingDouble(prior -> prior.finding == Finding.CONFLICT ? -prior.distance : 0))
                .map(this::finish)
                .toList();
        if (fits.decision != null
                && !priors.isEmpty()
                && found.stream().allMatch(prior -> prior.flips().isEmpty())
                && priors.stream().allMatch(prior -> prior.lost.isEmpty())) {
            notes.add(0, "No prior changes the decision, from 1/64 to 64 times its strength.");
        }
        return new SensitivityReport(
                fits.posterior.name(),
                fits.quantities,
                Optional.ofNullable(fits.decision),
                fitted,
                found,
                notes,
                List.of());
    }

    private void note(String lead, List<Place> places) {
        noteLines(lead, places.stream().map(Place::where).toList());
    }

    private void noteLines(String lead, Collection<String> lines) {
        if (!lines.isEmpty()) notes.add(lead + String.join(", ", new LinkedHashSet<>(lines)) + ".");
    }

    /** Adds these points to their curves, and refits for those that reweighting cannot give. */
    private void scale(List<Wanted> points) {
        List<Wanted> refits = new ArrayList<>();
        for (Wanted point : points) {
            point.prior
                    .weights(point.power, values)
                    .ifPresentOrElse(
                            weights -> point.prior.curve.put(point.power, fits.summarise(point.power, values, weights)),
                            () -> refits.add(point));
        }
        List<Result> results = run.get(refits.stream()
                .map(point -> List.of((double) point.prior.index, point.power))
                .toList());
        for (int i = 0; i < refits.size(); i++) {
            Wanted point = refits.get(i);
            Result result = results.get(i);
            if (result.health().status() == Status.HEALTHY) {
                point.prior.curve.put(point.power, fits.scaledOf(result));
            } else {
                point.prior.lost.add(point.power);
                point.prior.remarks.add("nothing is known at " + strength(point.power) + ", where the refit "
                        + PreparedFits.trouble(result.health()) + "."
                        + (point.power < 1 ? " So weak a prior may leave the posterior improper." : ""));
            }
        }
    }

    private void searchForFlips() {
        while (true) {
            List<Wanted> wanted = new ArrayList<>();
            for (ScaledPrior prior : priors) {
                for (boolean up : new boolean[] {false, true})
                    next(prior, up).ifPresent(power -> wanted.add(new Wanted(prior, power)));
            }
            if (wanted.isEmpty()) return;
            scale(wanted);
        }
    }

    /** One side of a curve, from a power of 1 outwards. */
    private static NavigableMap<Double, Scaled> side(ScaledPrior prior, boolean up) {
        return up
                ? prior.curve.tailMap(1.0, true)
                : prior.curve.headMap(1.0, true).descendingMap();
    }

    /** The two neighbours on one side between which the decision first changes. */
    private Optional<List<Scaled>> bracket(ScaledPrior prior, boolean up) {
        Decision decision = Objects.requireNonNull(fits.decision);
        Scaled near = fitted;
        for (Scaled far : side(prior, up).values()) {
            if (decision.isReached(far.support()) != decision.isReached(fitted.support()))
                return Optional.of(List.of(near, far));
            near = far;
        }
        return Optional.empty();
    }

    private Optional<Double> next(ScaledPrior prior, boolean up) {
        if (prior.lost.stream().anyMatch(power -> (power > 1) == up)) return Optional.empty();
        List<Scaled> ends = bracket(prior, up).orElse(null);
        if (ends != null) {
            double gap = Math.abs(Math.log(ends.get(1).power() / ends.get(0).power()));
            return Optional.of(Math.sqrt(ends.get(0).power() * ends.get(1).power()))
                    .filter(middle -> gap > Math.log(NARROW));
        }
        return Arrays.stream(FACTORS)
                .mapToObj(factor -> up ? factor : 1 / factor)
                .filter(power -> !prior.curve.containsKey(power))
                .findFirst();
    }

    private SensitivityReport.Prior finish(ScaledPrior prior) {
        List<Double> flips = new ArrayList<>();
        Decision decision = fits.decision;
        for (boolean up : decision == null ? new boolean[0] : new boolean[] {false, true}) {
            bracket(prior, up).ifPresent(ends -> {
                double power = crossing(
                        ends.get(0),
                        ends.get(1),
                        Objects.requireNonNull(decision).probability());
                flips.add(power);
                prior.remarks.add("the decision is " + (decision.isReached(fitted.support()) ? "lost" : "reached")
                        + " at about " + strength(power) + ".");
            });
        }
        Place place = prior.statement.place();
        String text = place.text().isEmpty() ? String.join(", ", prior.statement.parameters()) : place.text();
        return new SensitivityReport.Prior(
                place.where(),
                place.line(),
                text,
                prior.finding,
                prior.mostMoved(),
                List.copyOf(prior.curve.values()),
                flips,
                prior.remarks);
    }

    /** A normal score of the support is nearly straight in the log of the power. */
    private static double crossing(Scaled near, Scaled far, double needed) {
        double part = (probit(needed) - probit(near.support())) / (probit(far.support()) - probit(near.support()));
        return near.power()
                * Math.pow(far.power() / near.power(), Double.isNaN(part) ? 0.5 : Math.max(0, Math.min(1, part)));
    }

    private static double probit(double probability) {
        return Normal.quantile(Math.max(1e-4, Math.min(1 - 1e-4, probability)));
    }

    private static String strength(double power) {
        return Decimals.significant(power, 2) + " times this prior's strength";
    }
}
