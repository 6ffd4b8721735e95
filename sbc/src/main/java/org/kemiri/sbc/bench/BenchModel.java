package org.kemiri.sbc.bench;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.kemiri.Target;
import org.kemiri.sampler.Summary;
import org.kemiri.sbc.Sbc;

/**
 * A posterior to measure samplers on.
 *
 * @param known the true moments of some of its quantities, by printed name
 * @param calibration how to run SBC on the model, if it can be simulated
 */
public record BenchModel(String name, Target target, Map<String, Moments> known, Optional<Sbc> calibration) {
    /** @param ess the effective draws behind the figures; infinite if they are exact */
    public record Moments(double mean, double sd, double ess) {
        /** As a fit estimates them. */
        public static Moments of(Summary.Row row) {
            double error = Math.max(row.mcseMean(), row.mcseSd()) / row.sd();
            return new Moments(row.mean(), row.sd(), 1 / (error * error));
        }
    }

    public BenchModel {
        known = Map.copyOf(known);
    }

    /** A model with no known moments and no calibration. */
    public static BenchModel of(String name, Target target) {
        return new BenchModel(name, target, Map.of(), Optional.empty());
    }

    /** The targets that come with the bench, all with exact moments. */
    public static List<BenchModel> builtIn() {
        return Stream.of(
                        KnownTargets.normal("normal", 100, 0, 1),
                        KnownTargets.normal("ill-conditioned", 20, 0.95, 1.6),
                        KnownTargets.funnel(),
                        KnownTargets.banana(),
                        KnownTargets.heavyTails(),
                        KnownTargets.wall(),
                        KnownTargets.funnel("deep-funnel", 10, 1.5, 0),
                        KnownTargets.funnel("random-walk", 30, 0.75, 1),
                        KnownTargets.banana("narrow-ridge", 1, 0.2),
                        KnownTargets.cauchy())
                .map(BenchModel::withScoresKnown)
                .toList();
    }

    /** Reference moments, by the printed name of the element. */
    public BenchModel withKnown(Map<String, Moments> moments) {
        return new BenchModel(name, target, moments, calibration);
    }

    /** The bench sets the sampler, the seed and the number of simulations. */
    public BenchModel withCalibration(Sbc sbc) {
        return new BenchModel(name, target, known, Optional.of(sbc));
    }

    private static BenchModel withScoresKnown(KnownTarget target) {
        Map<String, Moments> scores = new HashMap<>();
        for (int i = 1; i <= target.dimension(); i++) {
            scores.put("z[" + i + "]", new Moments(0, 1, Double.POSITIVE_INFINITY));
        }
        return of(target.name(), target).withKnown(scores);
    }
}
