package org.kemiri.sbc.internal.audit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.kemiri.Layout;
import org.kemiri.LogDensity;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.internal.audit.AuditPlan;
import org.kemiri.util.internal.Quantiles;

/**
 * Tests terms that are a density only together, by their gradient s at the true values. For a likelihood, g(q) s has a
 * mean of 0 for any g. For a prior, so has f(q) s + f'(q), on the unconstrained scale (Stein's identity).
 */
final class GroupTests {
    private static final int FUNCTIONS = 3;
    private static final int HALVINGS = 20;

    /** The usual change in the log likelihood over which its mass is compared, and in how many draws. */
    private static final double NUDGE = 0.05, MOST_NUDGED = 2000;

    /** In the log density. A smaller step moves no test. */
    private static final double LEAST_STEP = 0.01;

    /**
     * A difference, and the parameter that shows it.
     *
     * @param flat the parameter or an element of it, if none of the terms depends on that
     */
    record Pull(String parameter, Difference difference, Optional<String> flat) {}

    final AuditPlan.Group group;

    private final Program density;
    private final boolean isLikelihood;
    private final List<Posterior> surveyed = new ArrayList<>();
    private final List<double[]> positions = new ArrayList<>();
    private final Map<String, Parameter> parameters = new LinkedHashMap<>();
    private final BitSet sloped = new BitSet();
    private int dimension = -1;
    private @Nullable String obstacle;
    private int draws;

    /** The draws that lie on a bound, or whose gradient is lost in their rounding. */
    private int blurred;

    GroupTests(AuditPlan.Group group, Set<String> simulated) {
        this.group = group;
        density = group.density().varying(simulated);
        isLikelihood = group.kind() == AuditPlan.Kind.LIKELIHOOD;
    }

    void survey(Truth truth) {
        Posterior bound = bind(truth);
        double[] position = position(bound, truth);
        if (position != null) {
            surveyed.add(bound);
            positions.add(position);
        }
    }

    /** Centres and scales each coordinate, and looks for an edge at which the identities would fail. */
    void endSurvey(RandomGenerator rng) {
        if (surveyed.isEmpty() || positions.stream().anyMatch(each -> each.length != positions.get(0).length)) {
            obstacle = "the true values have no common scale";
            return;
        }
        dimension = positions.get(0).length;
        for (Layout.Entry entry : surveyed.get(0).coordinates().entries()) {
            if (group.parameters().contains(entry.name())) parameters.put(entry.name(), new Parameter(entry));
        }
        double[] gradient = new double[dimension];
        for (int i = 0; i < surveyed.size() && obstacle == null; i++) {
            double[] moved = positions.get(i).clone();
            LogDensity value = surveyed.get(i).withoutJacobian().newDensity();
            if (!Double.isFinite(value.evaluate(moved, gradient))) continue;
            for (int j = 0; j < dimension; j++) sloped.set(j, sloped.get(j) || gradient[j] != 0);
            parameters.values().forEach(parameter -> parameter.surveySlope(gradient));
            parameters.values().forEach(parameter -> parameter.move(moved, rng));
            if (!Double.isFinite(value.evaluate(moved, gradient))) {
                obstacle = "its density falls to zero, or overflows, near the true values";
            } else if (!isLikelihood && jumps(value, positions.get(i), moved)) {
                obstacle = "its density has a step, which its gradient does not show";
            }
        }
        parameters.values().forEach(Parameter::endSurvey);
        surveyed.clear();
    }

    /** Follows the half of a path on which the gradient explains less of the change, and sees whether some remains. */
    private static boolean jumps(LogDensity density, double[] from, double[] to) {
        for (int halving = 0; halving < HALVINGS; halving++) {
            double[] middle = new double[from.length];
            for (int i = 0; i < middle.length; i++) middle[i] = (from[i] + to[i]) / 2;
            if (unexplained(density, from, middle) > unexplained(density, middle, to)) to = middle;
            else from = middle;
        }
        return unexplained(density, from, to) > LEAST_STEP;
    }

    private static double unexplained(LogDensity density, double[] from, double[] to) {
        double[] first = new double[from.length];
        double[] last = new double[from.length];
        double start = density.evaluate(from, first);
        double change = density.evaluate(to, last) - start;
        for (int i = 0; i < from.length; i++) change -= (to[i] - from[i]) * (first[i] + last[i]) / 2;
        return Math.abs(change) / (1 + 1e-3 * Math.abs(start));
    }

    private Posterior bind(Truth truth) {
        Posterior bound = density.bind(truth.data(), truth.bindSeed());
        return isLikelihood ? bound.withoutJacobian() : bound;
    }

    /** Null on a bound. */
    private static double @Nullable [] position(Posterior bound, Truth truth) {
        double[] position = bound.unconstrain(truth.values(), new double[bound.dimension()]);
        return Arrays.stream(position).allMatch(Double::isFinite) ? position : null;
    }

    /** Says why the density is zero at the true values, if it is. */
    Optional<String> add(Truth truth) {
        if (obstacle != null) return Optional.empty();
        Posterior bound = bind(truth);
        double[] position = position(bound, truth);
        if (position == null || position.length != dimension) {
            blurred++;
            return Optional.empty();
        }
        double[] gradient = new double[dimension];
        LogDensity value = bound.newDensity();
        double logDensity = value.evaluate(position, gradient);
        if (!Double.isFinite(logDensity)) {
            return Optional.of(bound.explain(position).orElse("the density is zero"));
        }
        if (isSharp(value, position, gradient, truth.rounding())) {
            parameters.values().forEach(parameter -> parameter.add(position, gradient));
            if (isLikelihood && draws < MOST_NUDGED) {
                parameters.values().forEach(parameter -> parameter.nudge(value, position, logDensity));
            }
            draws++;
        } else {
            blurred++;
        }
        return Optional.empty();
    }

    /** Whether the density, by its curvature, is wider than a hundred rounding errors of the position. */
    private static boolean isSharp(LogDensity density, double[] position, double[] gradient, double rounding) {
        double[] step = Arrays.stream(position).map(x -> 10 * rounding * x).toArray();
        double[] moved = new double[step.length];
        Arrays.setAll(moved, i -> position[i] + step[i]);
        double[] nearby = new double[step.length];
        density.evaluate(moved, nearby);
        double bend = 0;
        for (int i = 0; i < step.length; i++) bend += (nearby[i] - gradient[i]) * step[i];
        return Math.abs(bend) < 0.01;
    }

    /** Why it cannot be judged, if it cannot. */
    Optional<String> obstacle() {
        if (obstacle != null) return Optional.of(obstacle);
        // A likelihood's identity holds at each true value, but a prior's only over all of them.
        boolean isBiased = !isLikelihood && Rulings.mayBias(blurred, draws);
        return draws == 0 || isBiased
                ? Optional.of("rounding or overflow spoils its gradient in " + blurred + " draws")
                : Optional.empty();
    }

    /** One for each parameter. Each p allows for them all. */
    List<Pull> pulls() {
        List<Pull> pulls = new ArrayList<>();
        parameters.forEach((name, parameter) -> {
            Difference own = parameter.strongest();
            pulls.add(new Pull(name, new Difference(own.p() * parameters.size(), own.words()), parameter.flat()));
        });
        return pulls;
    }

    String excluded() {
        double bound = parameters.values().stream()
                .flatMap(parameter -> Arrays.stream(parameter.tests))
                .mapToDouble(tests -> tests[0].bound())
                .max()
                .orElse(0);
        return "an error that moves a parameter by over " + Difference.bound(bound) + " sd of its "
                + (group.kind() == AuditPlan.Kind.PRIOR ? "prior" : "posterior");
    }

    /** The tests of each coordinate, and last those of their sum. */
    private final class Parameter {
        private final Layout.Entry entry;
        private final double[] centres;
        private final double[] widths;
        private final SelfNormalised[][] tests;
        private final SelfNormalised gain = new SelfNormalised();
        private final DoubleStream.Builder slopes = DoubleStream.builder();
        private double nudge;

        Parameter(Layout.Entry entry) {
            this.entry = entry;
            centres = new double[entry.length()];
            widths = new double[entry.length()];
            for (int i = 0; i < centres.length; i++) {
                int coordinate = entry.offset() + i;
                double[] values =
                        positions.stream().mapToDouble(each -> each[coordinate]).toArray();
                double centre = Quantiles.median(values);
                centres[i] = centre;
                widths[i] = 1.48
                        * Quantiles.median(Arrays.stream(values)
                                .map(x -> Math.abs(x - centre))
                                .toArray());
            }
            tests = new SelfNormalised[centres.length > 1 ? centres.length + 1 : centres.length][FUNCTIONS];
            for (SelfNormalised[] own : tests) Arrays.setAll(own, f -> new SelfNormalised());
        }

        void move(double[] position, RandomGenerator rng) {
            for (int i = 0; i < widths.length; i++) position[entry.offset() + i] += widths[i] * rng.nextDouble(-1, 1);
        }

        void surveySlope(double[] gradient) {
            double slope = 0;
            for (int i = 0; i < widths.length; i++) slope += gradient[entry.offset() + i] * widths[i];
            if (Double.isFinite(slope) && slope != 0) slopes.add(Math.abs(slope));
        }

        void endSurvey() {
            double[] all = slopes.build().toArray();
            nudge = all.length == 0 ? 0 : Math.min(1, NUDGE / Quantiles.median(all));
        }

        /**
         * A likelihood that counts its data twice still has a gradient of mean 0. But the ratio of a right one at other
         * values to that at the true ones has a mean of at most 1, and a cap on it can only lower that.
         */
        void nudge(LogDensity density, double[] position, double logDensity) {
            double excess = 0;
            for (int sign = -1; sign <= 1; sign += 2) {
                double[] moved = position.clone();
                for (int i = 0; i < widths.length; i++) moved[entry.offset() + i] += sign * nudge * widths[i];
                double change = density.evaluate(moved, new double[moved.length]) - logDensity;
                excess += Double.isNaN(change) ? -1 : Math.expm1(change);
            }
            gain.add(Math.min(100, excess / (NUDGE * NUDGE)));
        }

        void add(double[] position, double[] gradient) {
            double[] sums = new double[FUNCTIONS];
            for (int i = 0; i < centres.length; i++) {
                // A generator that holds a parameter fixed gives it no width.
                double width = widths[i] > 0 ? widths[i] : 1;
                double t = (position[entry.offset() + i] - centres[i]) / width;
                double slope = gradient[entry.offset() + i] * width;
                double envelope = Math.exp(-t * t / 8);
                for (int f = 0; f < FUNCTIONS; f++) {
                    double polynomial = f == 0 ? 1 : f == 1 ? t : t * t - 1;
                    double derivative = (f == 0 ? 0 : f == 1 ? 1 : 2 * t) - polynomial * t / 4;
                    double term = envelope * (polynomial * slope + (isLikelihood ? 0 : derivative));
                    tests[i][f].add(term);
                    sums[f] += term;
                }
            }
            for (int f = 0; f < FUNCTIONS && tests.length > centres.length; f++) tests[centres.length][f].add(sums[f]);
        }

        Optional<String> flat() {
            int first = sloped.nextClearBit(entry.offset()) - entry.offset();
            boolean isWhole =
                    sloped.get(entry.offset(), entry.offset() + entry.length()).isEmpty();
            return first < entry.length()
                    ? Optional.of(isWhole ? entry.name() : entry.elementName(first))
                    : Optional.empty();
        }

        Difference strongest() {
            List<Difference> all = new ArrayList<>();
            for (SelfNormalised[] own : tests) {
                for (int f = 0; f < FUNCTIONS; f++) all.add(new Difference(own[f].p(), words(f, own[f].mean())));
            }
            Difference pull = Difference.strongest(all);
            if (!isLikelihood) return pull;
            var overconfidence = new Difference(
                    gain.mean() > 0 ? gain.p() : 1,
                    "this likelihood is surer of " + entry.name() + " than the draws bear out");
            return Difference.strongest(List.of(pull, overconfidence));
        }

        private String words(int function, double mean) {
            String name = entry.name();
            if (isLikelihood) {
                return "at the true values, this likelihood pulls " + name
                        + (function > 0
                                ? " one way or the other, depending on its value"
                                : mean > 0 ? " upwards" : " downwards");
            }
            return "the draws of " + name
                    + switch (function) {
                        case 0 -> mean > 0 ? " lie lower" : " lie higher";
                        case 1 -> mean > 0 ? " vary less" : " vary more";
                        default -> " have another skew";
                    }
                    + " than " + (group.kind() == AuditPlan.Kind.PRIOR ? "its prior" : "the model") + " says";
        }
    }
}
