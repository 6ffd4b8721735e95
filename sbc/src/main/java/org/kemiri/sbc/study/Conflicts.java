package org.kemiri.sbc.study;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.kemiri.sbc.FitHealth.Status;
import org.kemiri.sbc.internal.report.Figures;
import org.kemiri.sbc.internal.stats.Normal;
import org.kemiri.sbc.study.Fits.Result;
import org.kemiri.sbc.study.SensitivityReport.Finding;
import org.kemiri.util.internal.Decimals;

/**
 * Tells a prior that conflicts with the data from one that is merely informative, though both move the posterior. It
 * conflicts if the posterior lies in its far tail. A tight prior can hold the posterior in place while another parameter
 * absorbs the misfit, so such a prior is also judged by a refit in which it is much weaker.
 */
final class Conflicts {
    private static final double FALSE_ALARMS = 0.01;

    /** The posterior's sd, as a share of the prior's, from which the prior is tight, and from which it decides alone. */
    private static final double TIGHT = 0.3;

    private static final double ALONE = 0.9;

    /** A prior that decides alone must also answer to its power; one coordinate of a correlated prior may look wide. */
    private static final double RESPONSIVE = 0.15;

    /** The data pull on a parameter if they move its median this far, in the prior's sds: about four Monte Carlo errors of a median. */
    private static final double PULL = 0.1;

    private final PowerFits fits;
    private final FitRun run;
    private final double[] fitted;
    private final double limit;
    private final Map<ScaledPrior, List<PriorScores>> scores = new LinkedHashMap<>();

    /** For each prior, the spread of the fit in which it was weakest. */
    private final Map<ScaledPrior, double[]> freed = new HashMap<>();

    /** @param priors all of them. Those whose finding is that they matter are judged */
    Conflicts(PowerFits fits, FitRun run, double[] fitted, List<ScaledPrior> priors) {
        this.fits = fits;
        this.run = run;
        this.fitted = fitted;
        int tests = priors.stream().mapToInt(prior -> prior.coordinates.length).sum();
        limit = -Normal.quantile(FALSE_ALARMS / 2 / Math.max(1, tests));
        priors.stream()
                .filter(prior -> prior.finding == Finding.MATTERS && prior.coordinates.length > 0)
                .forEach(prior -> scores.put(prior, prior.scores(fitted)));
    }

    void judge() {
        List<ScaledPrior> open = scores.keySet().stream()
                .filter(prior -> distance(prior, fitted) > limit || widest(prior, fitted) > TIGHT)
                .toList();
        for (double power = PowerFits.PROBE; power > PowerFits.PROBE * PowerFits.PROBE / 2; power *= PowerFits.PROBE) {
            open = weaken(open, power);
        }
        List<ScaledPrior> suspects = new ArrayList<>();
        for (ScaledPrior prior : scores.keySet()) {
            prior.distance = Math.max(distance(prior, fitted), distance(prior, freed.getOrDefault(prior, fitted)));
            if (prior.distance > limit) suspects.add(prior);
            else if (widest(prior, fitted) > ALONE) judgeAlone(prior);
        }
        suspects.sort(Comparator.comparingDouble(prior -> -prior.distance));
        List<ScaledPrior> guilty = new ArrayList<>();
        for (ScaledPrior prior : suspects) {
            ScaledPrior cause = guilty.stream()
                    .filter(other -> freed.containsKey(other)
                            && distance(prior, fitted) > limit
                            && distance(prior, Objects.requireNonNull(freed.get(other))) <= limit)
                    .findFirst()
                    .orElse(null);
            if (cause == null) {
                guilty.add(prior);
                convict(prior);
            } else {
                prior.remarks.add("the posterior is in this prior's tail too, but not once the prior at "
                        + cause.statement.place().where() + " is weakened.");
            }
        }
    }

    /** Returns those that are still tight at this power, and not yet in conflict. */
    private List<ScaledPrior> weaken(List<ScaledPrior> priors, double power) {
        List<Result> results = run.get(priors.stream()
                .map(prior -> List.of((double) prior.index, power))
                .toList());
        List<ScaledPrior> open = new ArrayList<>();
        for (int i = 0; i < priors.size(); i++) {
            ScaledPrior prior = priors.get(i);
            if (results.get(i).health().status() != Status.HEALTHY) continue;
            double[] spread = fits.spreadOf(results.get(i));
            freed.put(prior, spread);
            if (distance(prior, spread) <= limit && widest(prior, spread) > TIGHT / Math.sqrt(power)) open.add(prior);
        }
        return open;
    }

    private List<PriorScores> scoresOf(ScaledPrior prior) {
        return Objects.requireNonNull(scores.get(prior));
    }

    private double distance(ScaledPrior prior, double[] spread) {
        return scoresOf(prior).stream()
                .mapToDouble(own -> distance(prior, own, spread))
                .max()
                .orElse(0);
    }

    /**
     * A power of a bounded parameter's prior tends to a uniform, whose mass may lie far from the prior's own. So a move
     * there counts only if the data were already pulling that way.
     */
    private double distance(ScaledPrior prior, PriorScores own, double[] spread) {
        PriorScores.Place place = own.of(spread);
        boolean isPulled = own.of(fitted).centre() * Math.signum(place.centre()) > PULL;
        double distance = isPulled || prior.isUnbounded(own.coordinate) ? place.distance() : 0;
        return Double.isNaN(distance) ? 0 : distance;
    }

    private double widest(ScaledPrior prior, double[] spread) {
        return scoresOf(prior).stream()
                .mapToDouble(own -> own.of(spread).spread())
                .filter(Double::isFinite)
                .max()
                .orElse(0);
    }

    private void judgeAlone(ScaledPrior prior) {
        if (prior.movement(prior.mostMoved()) < RESPONSIVE) return;
        List<String> names = scoresOf(prior).stream()
                .filter(own -> own.of(fitted).spread() > ALONE
                        && Math.abs(own.of(fitted).centre()) < 0.5)
                .sorted(Comparator.comparingInt(own -> own.coordinate))
                .map(own -> prior.nameOf(own.coordinate))
                .distinct()
                .toList();
        if (names.isEmpty()) return;
        prior.finding = Finding.DECIDES;
        prior.remarks.add(
                "the posterior of " + Figures.names(names, 3) + " is nearly this prior: the data add little to it.");
    }

    private void convict(ScaledPrior prior) {
        double[] weak = freed.getOrDefault(prior, fitted);
        double[] spread = distance(prior, weak) >= distance(prior, fitted) ? weak : fitted;
        PriorScores worst = scoresOf(prior).stream()
                .max(Comparator.comparingDouble(own -> distance(prior, own, spread)))
                .orElseThrow();
        prior.finding = Finding.CONFLICT;
        prior.remarks.add("the data put " + prior.nameOf(worst.coordinate) + " at least "
                + Decimals.significant(prior.distance, 2)
                + " sds " + (worst.of(spread).centre() > 0 ? "above" : "below") + " what the prior on line "
                + prior.statement.place().line()
                + " expects. Check its location and its scale against the units of the data.");
    }
}
