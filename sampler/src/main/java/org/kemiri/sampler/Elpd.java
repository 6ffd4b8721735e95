package org.kemiri.sampler;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.util.internal.Decimals;
import org.kemiri.util.internal.Plural;

/**
 * An estimate of the expected log predictive density: how well a model predicts observations that it has not seen.
 * Higher is better, and only differences mean much: see {@link Comparison}.
 *
 * @param draws how many draws it was made from
 * @param observations a hash of the observed numbers, and of how they were divided, or nothing if they are unknown
 */
public record Elpd(List<Point> points, int draws, String observations, Method method) {
    /**
     * One observation's part.
     *
     * @param optimism how much better it is predicted with itself in the fit
     * @param paretoK the tail shape of its importance ratios, or NaN if there were none to smooth
     */
    public record Point(String name, double elpd, double optimism, double paretoK) {}

    /** What each observation, or group, was predicted from. */
    public enum Scheme {
        /** All the others, or a fit to other data. */
        OBSERVATIONS("one observation at a time"),
        /** The same, though they are a series, so that each was predicted with the help of its future. */
        OBSERVATIONS_OF_SERIES("one observation at a time"),
        /** Those in the other folds. */
        FOLDS("by folds"),
        /** The other groups. A point is a whole group. */
        GROUPS("by whole groups"),
        /** The earlier ones. */
        FUTURE("from the past alone");

        private final String description;

        Scheme(String description) {
            this.description = description;
        }
    }

    /**
     * @param refits how many times the model was fitted again
     * @param doubts about those fits, a sentence each
     */
    public record Method(Scheme scheme, int refits, List<String> doubts) {
        public Method {
            doubts = List.copyOf(doubts);
        }

        /** With no refit. */
        public Method(Scheme scheme) {
            this(scheme, 0, List.of());
        }

        /** As in "the models were scored ...". */
        public String description() {
            return scheme.description;
        }
    }

    /** An estimate for each observation, with no refit. */
    public Elpd(List<Point> points, int draws, String observations) {
        this(points, draws, observations, new Method(Scheme.OBSERVATIONS));
    }

    public Elpd {
        points = List.copyOf(points);
    }

    /** The sum over observations. */
    public double estimate() {
        return Arrays.stream(pointwise()).sum();
    }

    /** Of {@link #estimate}; NaN with fewer than two observations. */
    public double standardError() {
        return standardErrorOfSum(pointwise());
    }

    /** {@code p_loo}. A value well above the number of parameters points to a misspecified model. */
    public double effectiveParameters() {
        return points.stream().mapToDouble(Point::optimism).sum();
    }

    /** Past this Pareto k, an observation's estimate cannot be trusted (Vehtari and others 2024). */
    public double paretoLimit() {
        return Math.min(0.7, 1 - 1 / Math.log10(draws));
    }

    /** The observations whose Pareto k is past the limit, the worst first. */
    public List<Point> unreliable() {
        return points.stream()
                .filter(point -> point.paretoK() > paretoLimit())
                .sorted(Comparator.comparingDouble(Point::paretoK).reversed())
                .toList();
    }

    /** Whether there is no reason to doubt the estimate. */
    public boolean isReliable() {
        return warnings().isEmpty();
    }

    /** Reasons to doubt the estimate; empty if there are none. */
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>(paretoWarning());
        warnings.addAll(method.doubts);
        if (method.scheme == Scheme.OBSERVATIONS_OF_SERIES) {
            warnings.add("The observations are a series, and each was predicted with the help of later ones."
                    + " CrossValidation and kemiri score use the past alone.");
        }
        return warnings;
    }

    private List<String> paretoWarning() {
        List<Point> bad = unreliable();
        if (bad.isEmpty()) {
            return List.of();
        }
        return List.of("Pareto k is above " + Decimals.fixed(paretoLimit(), 2) + " for " + bad.size()
                + " of " + points.size() + " observations, so the estimate is probably too high. The worst: "
                + bad.stream()
                        .limit(3)
                        .map(point -> point.name() + " (" + Decimals.fixed(point.paretoK(), 2) + ")")
                        .collect(Collectors.joining(", "))
                + ". Look for outliers or groups with one observation.");
    }

    double[] pointwise() {
        return points.stream().mapToDouble(Point::elpd).toArray();
    }

    static double standardErrorOfSum(double[] terms) {
        return terms.length < 2 ? Double.NaN : Math.sqrt(terms.length * Vectors.variance(terms, 0, terms.length));
    }

    @Override
    public String toString() {
        return "elpd " + Decimals.fixed(estimate(), 1) + " (se " + Decimals.fixed(standardError(), 1) + ") over "
                + points.size() + (method.scheme == Scheme.GROUPS ? " groups" : " observations")
                + (method.refits == 0
                        ? ""
                        : ", " + method.description() + ", with " + Plural.count(method.refits, "refit"))
                + warnings().stream().map(warning -> "\n" + warning).collect(Collectors.joining());
    }
}
