package org.kemiri.sbc.internal.run;

import java.util.List;
import java.util.Set;
import org.kemiri.Target;
import org.kemiri.sampler.Fit;
import org.kemiri.sampler.HamiltonianSampler;
import org.kemiri.sampler.Problem;
import org.kemiri.sampler.Problem.Kind;
import org.kemiri.sampler.Sampling;

/**
 * A fit of four chains, run again for longer and with smaller steps until it is healthy.
 *
 * @param sampling the settings that gave {@code fit}
 * @param problems empty if it is healthy
 */
public record LongFit(Fit fit, Sampling sampling, List<Problem> problems) {
    private static final int[] THIN = {1, 4, 16};
    private static final double[] TARGET_ACCEPT = {0, 0.95, 0.99};
    private static final double STRAY_DIVERGENCES = 0.005;
    private static final Set<Kind> MIXING = Set.of(Kind.STUCK, Kind.CHAINS_DISAGREE, Kind.LOW_ESS);

    public static LongFit of(Settings settings, Target target) {
        return of(settings.sampling(Purpose.LONG_FIT.seed(settings.seed, 0)), target);
    }

    static LongFit of(Sampling first, Target target) {
        Sampling sampling = first;
        for (int attempt = 1; ; attempt++) {
            Fit fit = sampling.run(target);
            boolean divergent =
                    fit.divergences() > STRAY_DIVERGENCES * fit.draws().size() * sampling.thin();
            List<Problem> problems = fit.summary().problems().stream()
                    .filter(problem -> problem.kind() == Kind.DIVERGENCES
                            ? divergent
                            : problem.serious() && MIXING.contains(problem.kind()))
                    .toList();
            if (problems.isEmpty() || attempt == THIN.length) return new LongFit(fit, sampling, problems);
            sampling = sampling.withThin(THIN[attempt])
                    .withWarmup(Math.max(
                            1000 * attempt, sampling.warmup().iterations().orElse(0)));
            if (divergent && sampling.sampler() instanceof HamiltonianSampler<?> hamiltonian) {
                double accept = Math.max(hamiltonian.targetAccept(), TARGET_ACCEPT[attempt]);
                sampling = sampling.withSampler(hamiltonian.withTargetAccept(accept));
            }
        }
    }
}
