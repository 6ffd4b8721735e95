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
import org.jspecify.annotations.Nullable;
import org.kemiri.Layout;
import org.kemiri.LogDensity;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.internal.audit.AuditPlan;
import org.kemiri.util.internal.Decimals;
import org.kemiri.util.internal.Quantiles;

/**
 * Tests terms that are a density only together, by their gradient s at the true values. For a likelihood, g(q) s has a
 * mean of 0 for any g. For a prior, so has f(q) s + f'(q), on the unconstrained scale (Stein's identity).
 */
final class GroupTests {
    private static final int FUNCTIONS = 3;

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
            parameters.values().forEach(parameter -> parameter.move(moved, rng));
            if (!Double.isFinite(value.evaluate(moved, gradient))) {
                obstacle = "its density falls to zero near the true values, at an edge that no declaration gives";
            }
        }
        surveyed.clear();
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
        if (position == null || position.length != dimension) return Optional.empty();
        double[] gradient = new double[dimension];
        if (!Double.isFinite(bound.newDensity().evaluate(position, gradient))) {
            return Optional.of(bound.explain(position).orElse("the density is zero"));
        }
        if (Arrays.stream(gradient).allMatch(Double::isFinite)) {
            parameters.values().forEach(parameter -> parameter.add(position, gradient));
            draws++;
        }
        return Optional.empty();
    }

    /** Why it cannot be judged, if it cannot. */
    Optional<String> obstacle() {
        return Optional.ofNullable(obstacle == null && draws == 0 ? "no draw gave it a finite gradient" : obstacle);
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
        return "an error that moves a parameter by over " + Decimals.significant(bound, 1) + " sd of its "
                + (group.kind() == AuditPlan.Kind.PRIOR ? "prior" : "posterior");
    }

    /** The tests of each coordinate, and last those of their sum. */
    private final class Parameter {
        private final Layout.Entry entry;
        private final double[] centres;
        private final double[] widths;
        private final SelfNormalised[][] tests;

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
            return Difference.strongest(all);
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
