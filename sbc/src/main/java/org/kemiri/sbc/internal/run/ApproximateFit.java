package org.kemiri.sbc.internal.run;

import java.util.List;
import java.util.stream.IntStream;
import org.kemiri.Target;
import org.kemiri.sampler.ApproximateDraws;
import org.kemiri.sampler.Approximation;
import org.kemiri.sampler.ApproximationReport;
import org.kemiri.sampler.Init;
import org.kemiri.sbc.FitHealth;

/** One fit by an approximation. The ranks judge it, so it counts as healthy whatever its own report says. */
final class ApproximateFit {
    private ApproximateFit() {}

    /** @throws org.kemiri.KemiriException if the fit fails */
    static Thinner.Result of(Approximation<?> method, Settings settings, Target target, int number) {
        Approximation<?> one = method.withDraws(settings.draws)
                .withInit(Init.random())
                .withSeed(Purpose.FIT.seed(settings.seed, number))
                .withThreads(1);
        ApproximateDraws draws = (one.isResampling() ? one : one.withProposals(settings.draws)).draw(target);
        ApproximationReport report = draws.report();
        List<double[]> positions =
                IntStream.range(0, draws.size()).mapToObj(draws::position).toList();
        return new Thinner.Result(
                positions,
                positions,
                new FitHealth(
                        FitHealth.Status.HEALTHY, 1, Math.rint(report.effectiveDraws()), 0, report.evaluations(), ""));
    }
}
