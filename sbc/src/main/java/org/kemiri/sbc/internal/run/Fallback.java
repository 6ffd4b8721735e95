package org.kemiri.sbc.internal.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.kemiri.DataException;
import org.kemiri.KemiriException;
import org.kemiri.Layout;
import org.kemiri.ModelException;
import org.kemiri.NdArray;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.internal.audit.Derived;
import org.kemiri.sbc.FitHealth;
import org.kemiri.sbc.RunInfo.Origin;
import org.kemiri.sbc.internal.report.Figures;

/**
 * Turns a calibration with no generator to posterior SBC, if its priors cannot be drawn from or their draws are absurd.
 * That is decided on trial simulations which no run shares, so before any rank is seen.
 */
public final class Fallback {
    /** A run is unreliable if the generator fails in over 1% of its simulations, so one failure in these is the limit. */
    private static final int TRIAL_DRAWS = 100;

    private static final int TRIAL_FITS = 60;

    /** No more are fitted if this many pass at the start. */
    private static final int CLEAN_START = 15;

    private static final double MOST_UNFITTED = 0.05;

    /** Past this, a double keeps no units. */
    private static final double ABSURD = 1e15;

    /** A prior is named as vague if a tenth of its draws are larger than the first, or smaller than the second. */
    private static final double WIDE = 100;

    private static final double TINY = 1e-10;

    private final Settings settings;
    private final Scenarios prior;
    private final List<Scenario> trials = new ArrayList<>();
    private int failed;
    private int absurd;

    private Fallback(Settings settings, Scenarios prior) {
        this.settings = settings;
        this.prior = prior;
    }

    /** @throws KemiriException if neither the priors nor the real data serve */
    public static Scenarios scenarios(Settings settings) {
        if (Scenarios.origin(settings) != Origin.MODEL
                || settings.backend != null
                || !settings.given.names().isEmpty()) {
            return new Scenarios(settings);
        }
        Set<String> outcomes = Scenarios.observed(settings);
        Scenarios prior;
        try {
            prior = new Scenarios(settings);
        } catch (ModelException refusal) {
            return insteadOf(refusal, settings, outcomes);
        }
        return new Fallback(settings, prior).judge(hasRealData(settings, outcomes));
    }

    static boolean hasRealData(Settings settings, Set<String> outcomes) {
        if (!settings.design.names().containsAll(outcomes)) return false;
        try {
            Objects.requireNonNull(settings.program).bind(settings.design, settings.seed);
            return true;
        } catch (DataException placeholders) {
            return false;
        }
    }

    private static Scenarios insteadOf(ModelException refusal, Settings settings, Set<String> outcomes) {
        String message = String.valueOf(refusal.getMessage());
        if (Mishaps.isCrash(refusal)) throw refusal;
        String first = message.lines().findFirst().orElse("");
        int start = first.indexOf(Derived.REFUSAL);
        String reason = start < 0
                ? "its prior cannot be simulated"
                : first.substring(start + Derived.REFUSAL.length()).replaceFirst("\\. [A-Z].*", "");
        if (!hasRealData(settings, outcomes)) {
            if (!reason.contains("flat prior")) throw refusal;
            throw new ModelException(
                    message + "\n  Or put the real " + Figures.names(outcomes)
                            + " in the data, to calibrate near them.",
                    refusal);
        }
        try {
            return Scenarios.nearRealData(settings, reason);
        } catch (KemiriException unreliable) {
            if (unreliable instanceof ModelException) throw unreliable; // the likelihood is at fault too
            throw new ModelException(
                    message + "\nThe real data cannot stand in for the priors, since " + unreliable.getMessage(),
                    refusal);
        }
    }

    private Scenarios judge(boolean hasRealData) {
        for (int trial = 1; trial <= (prior.drawsByLaws() ? TRIAL_DRAWS : CLEAN_START); trial++) draw(trial);
        int count = trials.size() + failed;
        List<String> vague = vague();
        String reason = vague.isEmpty()
                ? "its priors give data that cannot be simulated or fitted"
                : (vague.size() == 1
                                ? "the prior of " + vague.get(0) + " is"
                                : "the priors of " + Figures.names(vague) + " are")
                        + " too vague to simulate from";
        if (!hasRealData) {
            if (absurd <= MOST_UNFITTED * count || vague.isEmpty()) return prior;
            throw new ModelException(settings.name() + " cannot be calibrated as it is: " + reason + ". In "
                    + Figures.percent((double) absurd / count)
                    + " of trials the data passed 1e15 or underflowed.\n  Give "
                    + vague.get(vague.size() - 1)
                    + " a prior on the scale of its plausible values, such as normal(0, 10), or lognormal(0, 1) if it is"
                    + " positive. Or put the real " + Figures.names(prior.simulated())
                    + " in the data, to calibrate near them.");
        }
        if (failed + absurd <= 1 && canBeFitted()) return prior;
        try {
            return Scenarios.nearRealData(settings, reason);
        } catch (KemiriException noBetter) {
            return prior; // its report tells of the failures
        }
    }

    /** Trials have negative numbers. A crash is the model's own fault, which the run must meet. */
    private void draw(int trial) {
        try {
            Scenario scenario = prior.get(-trial);
            trials.add(scenario);
            boolean isSane = prior.simulated().stream()
                    .allMatch(name -> largest(scenario.data().get(name)) < ABSURD
                            || settings.design
                                    .find(name)
                                    .filter(real -> largest(real) > Math.sqrt(ABSURD))
                                    .isPresent());
            absurd += isSane && prior.underflowed(scenario).isEmpty() ? 0 : 1;
        } catch (UserCode.Failure e) {
            throw e;
        } catch (KemiriException e) {
            failed += Mishaps.isCrash(e) ? 0 : 1;
        }
    }

    private static double largest(NdArray values) {
        return Arrays.stream(values.toDoubles())
                .filter(x -> !Double.isNaN(x))
                .map(Math::abs)
                .max()
                .orElse(0);
    }

    /** By the default sampler, so that the faults of another stay in sight. Divergences are findings, and do not count. */
    private boolean canBeFitted() {
        Settings plain = new Settings(settings.program, settings.design);
        plain.seed = settings.seed;
        Program program = Objects.requireNonNull(settings.program).varying(prior.simulated());
        int unfitted = 0;
        for (int i = 0; i < Math.min(trials.size(), unfitted == 0 ? CLEAN_START : TRIAL_FITS); i++) {
            Scenario trial = trials.get(i);
            try {
                Posterior target = program.bind(trial.data(), trial.bindSeed());
                Thinner.Result fit = Thinner.fit(plain, target, trial.data(), trial.number());
                boolean fails = fit.health().status() == FitHealth.Status.POORLY_MIXED
                        || MissedMode.isConfirmed(
                                target,
                                target.unconstrain(trial.truth(), new double[target.dimension()]),
                                fit.positions());
                unfitted += fails ? 1 : 0;
            } catch (KemiriException e) {
                if (e.isFatalError()) return true;
                unfitted++;
            }
            if (unfitted > MOST_UNFITTED * TRIAL_FITS) return false;
        }
        return true;
    }

    /** Only they have priors. If the model takes no trial's data, all true values stand in. */
    private Collection<String> parameters() {
        for (Scenario trial : trials) {
            try {
                Posterior bound = Objects.requireNonNull(settings.program).bind(trial.data(), trial.bindSeed());
                return bound.layout().entries().stream()
                        .filter(entry -> entry.role() == Layout.Role.PARAMETER)
                        .map(Layout.Entry::name)
                        .toList();
            } catch (KemiriException refused) {
                // The next trial's data may do.
            }
        }
        return trials.isEmpty() ? List.of() : trials.get(0).truth().names();
    }

    private List<String> vague() {
        return parameters().stream()
                .filter(name -> trials.stream()
                                .map(trial -> largest(trial.truth().find(name).orElse(NdArray.of(1.0))))
                                .filter(size -> size > WIDE || (size > 0 && size < TINY))
                                .count()
                        > trials.size() / 10)
                .toList();
    }
}
