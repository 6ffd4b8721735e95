package org.kemiri.sbc.study;

import org.jspecify.annotations.Nullable;
import org.kemiri.Posterior;
import org.kemiri.sampler.Draws;
import org.kemiri.sampler.Fit;
import org.kemiri.sampler.FittedModel;
import org.kemiri.sampler.Sampling;

/**
 * What do the priors decide? Raises each top-level prior's density to a power, and finds how far the posterior moves
 * (Kallioinen, Paananen, Bürkner and Vehtari 2024): by reweighting the draws where that is sound, and otherwise by a refit.
 */
public final class Sensitivity extends Study<Sensitivity> {
    final Posterior posterior;

    @Nullable
    Decision decision;

    private @Nullable Draws draws;

    private Sensitivity(Posterior posterior) {
        this.posterior = posterior;
    }

    public static Sensitivity of(Posterior posterior) {
        return new Sensitivity(posterior);
    }

    /** Starts from the draws of a fit that has been made, and judged, already. */
    public Sensitivity withDraws(Draws fitted) {
        Draws checked = FittedModel.of(posterior, fitted).draws();
        require(checked.size() >= 100, "reweighting needs at least 100 draws, but there are " + checked.size());
        return with(next -> next.draws = checked);
    }

    /** Also finds the power of each prior at which this decision changes. */
    public Sensitivity deciding(Decision claim) {
        return with(next -> next.decision = claim);
    }

    @Override
    public Fits prepare() {
        return new PowerFits(this);
    }

    /** @throws org.kemiri.KemiriException if the model cannot be fitted, or the decision names what it lacks */
    public SensitivityReport run() {
        PowerFits fits = new PowerFits(this);
        try (FitRun run = new FitRun(this, fits)) {
            if (draws != null) return new PowerScaling(fits, run, draws).report();
            Fit fit = Sampling.defaults()
                    .withSampler(sampler)
                    .withSeed(seed)
                    .withThreads(threads)
                    .run(posterior);
            return new PowerScaling(fits, run, fit.draws()).report().doubting(fit.summary());
        }
    }
}
