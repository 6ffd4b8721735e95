package org.kemiri.sampler;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.apache.commons.rng.sampling.ArraySampler;
import org.kemiri.Layout;
import org.kemiri.Posterior;
import org.kemiri.Target;
import org.kemiri.sampler.internal.approximate.Proposals;
import org.kemiri.sampler.internal.approximate.Ridge;
import org.kemiri.sampler.internal.diagnose.ParetoSmoothing;
import org.kemiri.util.internal.Decimals;

/** Weighs an approximation's proposals against the posterior, to judge it and to choose its draws. */
final class Weighing {
    /** Errors that a user of raw draws would mind: of a mean in sds, and of an sd as a share. */
    private static final double MEAN_ERROR = 0.2;

    private static final double SD_ERROR = 0.15;

    private static final double IMPOSSIBLE_SHARE = 0.01;

    private static final String RESAMPLE = "Resampling the draws by their weights corrects that; or sample with NUTS.";

    private final Target target;
    private final Proposals proposals;
    private final boolean resampling;
    private final int draws;
    private final double[] logRatios;
    private final ParetoSmoothing.Weights weights;

    Weighing(Target target, Proposals proposals, boolean resampling, int draws) {
        this.target = target;
        this.proposals = proposals;
        this.resampling = resampling;
        this.draws = draws;
        logRatios = proposals.logRatios();
        if (Arrays.stream(logRatios).noneMatch(Double::isFinite)) {
            throw Pathfinder.foundNothing(target);
        }
        weights = ParetoSmoothing.smooth(logRatios);
    }

    /**
     * @param ofSearch what went wrong on the way to the approximation
     * @param ridge the direction of a {@link Ridge}
     */
    ApproximationReport report(String method, long evaluations, List<Problem> ofSearch, Optional<double[]> ridge) {
        List<Problem> problems = new ArrayList<>(ofSearch);
        ApproximationReport.doubt(weights)
                .or(() -> ridge.map(this::tooNarrow))
                .or(this::impossibleDraws)
                .or(this::displacement)
                .ifPresent(problems::add);
        double share = weights.effectiveSize() / proposals.size();
        double worth = resampling ? 1 / (1 / weights.effectiveSize() + 1.0 / draws) : share * draws;
        return new ApproximationReport(
                method, proposals.size(), resampling, weights.shape(), worth, evaluations, problems);
    }

    /** The number of each draw's proposal. Resampling is systematic, which repeats fewer than independent choices would. */
    int[] choose(RandomGenerator rng) {
        int[] chosen = IntStream.range(0, draws).toArray();
        if (!resampling) {
            return chosen;
        }
        // Proposals take turns between the paths, and a regular stride must not fall in with that.
        int[] order = ArraySampler.shuffle(
                rng::nextLong,
                IntStream.range(0, proposals.size())
                        .filter(proposal -> weights.shares()[proposal] > 0)
                        .toArray());
        double offset = rng.nextDouble();
        double passed = weights.shares()[order[0]];
        for (int draw = 0, at = 0; draw < draws; draw++) {
            while (passed < (draw + offset) / draws && at < order.length - 1) {
                passed += weights.shares()[order[++at]];
            }
            chosen[draw] = order[at];
        }
        return ArraySampler.shuffle(rng::nextLong, chosen);
    }

    private Problem tooNarrow(double[] direction) {
        int most = IntStream.range(0, direction.length)
                .boxed()
                .max(Comparator.comparingDouble(i -> Math.abs(direction[i])))
                .orElseThrow();
        return new Problem(
                Problem.Kind.POOR_APPROXIMATION,
                true,
                "The posterior is at least " + Ridge.WIDER
                        + " times as wide as the approximation in a direction that moves " + coordinateName(most)
                        + ", and weighting cannot correct that.",
                "Sample with NUTS.",
                List.of());
    }

    private Optional<Problem> impossibleDraws() {
        double share =
                (double) Arrays.stream(logRatios).filter(Double::isInfinite).count() / logRatios.length;
        return resampling || share <= IMPOSSIBLE_SHARE
                ? Optional.empty()
                : Optional.of(new Problem(
                        Problem.Kind.POOR_APPROXIMATION,
                        true,
                        "The posterior's density is zero or undefined at " + Math.round(100 * share)
                                + "% of the draws.",
                        RESAMPLE,
                        List.of()));
    }

    /** A low Pareto k says that weighting can correct the draws, not that they need no correction. */
    private Optional<Problem> displacement() {
        if (resampling) {
            return Optional.empty();
        }
        Moments raw = new Moments(proposals.position(0));
        Moments weighted = new Moments(proposals.position(0));
        for (int proposal = 0; proposal < proposals.size(); proposal++) {
            double[] position = proposals.position(proposal);
            raw.add(position, 1.0 / proposals.size());
            weighted.add(position, weights.shares()[proposal]);
        }
        // About the most that the weights' own noise would move any of the coordinates.
        double chance = Math.sqrt(2
                * Math.log(4.0 * target.dimension())
                * Math.max(0, 1 / weights.effectiveSize() - 1.0 / proposals.size()));
        double worst = 0;
        Problem problem = null;
        for (int i = 0; i < target.dimension(); i++) {
            double shift = (raw.mean(i) - weighted.mean(i)) / weighted.sd(i);
            double width = raw.sd(i) / weighted.sd(i) - 1;
            double excess = Math.max(Math.abs(shift) - MEAN_ERROR, Math.abs(width) - SD_ERROR) - chance;
            if (excess > worst) {
                worst = excess;
                String fault = Math.abs(shift) - MEAN_ERROR > Math.abs(width) - SD_ERROR
                        ? Decimals.fixed(Math.abs(shift), 1) + " sd too " + (shift < 0 ? "low" : "high")
                        : Math.round(100 * Math.abs(width)) + "% too " + (width < 0 ? "narrow" : "wide");
                problem = new Problem(
                        Problem.Kind.POOR_APPROXIMATION,
                        true,
                        "By their weights, the draws of " + coordinateName(i) + " are about " + fault
                                + " on the unconstrained scale.",
                        RESAMPLE,
                        List.of());
            }
        }
        return Optional.ofNullable(problem);
    }

    /** Only the variable is named, since a constrained one has other elements than its coordinates. */
    private String coordinateName(int coordinate) {
        if (target instanceof Posterior posterior) {
            for (Layout.Entry entry : posterior.coordinates().entries()) {
                if (coordinate < entry.offset() + entry.length()) {
                    return entry.length() == 1 ? entry.name() : "an element of " + entry.name();
                }
            }
        }
        return "coordinate " + (coordinate + 1);
    }

    /** Sums of powers of the distance from a nearby point, under weights that add up to 1. */
    private static final class Moments {
        private final double[] origin;
        private final double[] first;
        private final double[] second;

        Moments(double[] origin) {
            this.origin = origin;
            first = new double[origin.length];
            second = new double[origin.length];
        }

        void add(double[] position, double weight) {
            for (int i = 0; i < origin.length; i++) {
                double distance = position[i] - origin[i];
                first[i] += weight * distance;
                second[i] += weight * distance * distance;
            }
        }

        /** From the origin. */
        double mean(int i) {
            return first[i];
        }

        double sd(int i) {
            return Math.sqrt(second[i] - first[i] * first[i]);
        }
    }
}
