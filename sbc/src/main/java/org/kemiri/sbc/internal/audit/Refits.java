package org.kemiri.sbc.internal.audit;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import org.kemiri.KemiriException;
import org.kemiri.Posterior;
import org.kemiri.Values;
import org.kemiri.internal.audit.AuditPlan;
import org.kemiri.sampler.Init;
import org.kemiri.sampler.Lbfgs;
import org.kemiri.sampler.Optimum;
import org.kemiri.sbc.internal.run.Purpose;
import org.kemiri.util.internal.Decimals;

/** Fits a statement's family to the draws, by maximum likelihood. */
final class Refits {
    /** The fitted family is said to fit unless its own tests are less likely than this. */
    private static final double LEVEL = 1e-3;

    private Refits() {}

    /** Empty if the fit finds no maximum. */
    static Optional<String> describe(AuditPlan.Site site, AuditPlan.Refit refit, double[] values, double[] inputs) {
        Values data = Values.empty().with("n", values.length).with("y", values).with("inputs", inputs);
        Values fit;
        try {
            Posterior likelihood = refit.program().get().bind(data);
            Optimum optimum = Lbfgs.defaults().maximize(likelihood, Init.at(Arrays.copyOf(inputs, refit.free())), 0);
            if (!optimum.isMode()) return Optional.empty();
            fit = optimum.values(likelihood, 0);
        } catch (KemiriException noStart) {
            return Optional.empty();
        }
        if (!isUniform(site, fit.get("chances").toDoubles())) {
            return Optional.of("No " + refit.family() + " distribution fits them.");
        }
        double[] fitted = fit.get("fitted").toDoubles();
        // The last argument is a scale or a rate, whose error says roughly which digits mean anything.
        double error = Math.abs(fitted[fitted.length - 1]) / Math.sqrt(values.length);
        int places = (int) Math.max(0, Math.round(-Math.log10(error)));
        return Optional.of(Arrays.stream(fitted)
                .mapToObj(argument -> Decimals.fixed(argument, places))
                .collect(Collectors.joining(", ", "They fit " + refit.family() + "(", ").")));
    }

    private static boolean isUniform(AuditPlan.Site site, double[] chances) {
        var tests = new SiteTests(new AuditPlan.Site(
                site.place(), site.variable(), true, site.aspect(), List.of(), true, false, 1, null));
        double[] record = new double[AuditPlan.INPUTS];
        RandomGenerator unused = Purpose.TIES.rng(0, 0);
        for (double chance : chances) {
            record[AuditPlan.BELOW] = chance;
            tests.add(record, 0, unused);
            tests.endDraw();
        }
        return tests.strongest(element -> "").p() > LEVEL;
    }
}
