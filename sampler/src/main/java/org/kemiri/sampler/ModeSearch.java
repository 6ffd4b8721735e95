package org.kemiri.sampler;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.kemiri.sampler.internal.Require;
import org.kemiri.util.internal.Decimals;
import org.kemiri.util.internal.Plural;

/** Where the optimiser ended from each of several starts, and whether they agree. */
public record ModeSearch(List<Optimum> ends) {
    /** Log densities this close count as the same height; it is far less than any inference could notice. */
    private static final double SAME_HEIGHT = 0.01;

    private static final double SAME_PLACE = 0.1;
    /** Beyond this, a coordinate may be heading for a bound, where any large value means the same thing. */
    private static final double AT_BOUND = 8;

    /** What the starts found, taken together. */
    public enum Outcome {
        /** Every start that converged reached the same point. */
        ONE_MODE,
        /** The starts reached the same height at different points: a symmetry, or a flat ridge. */
        EQUAL_MODES,
        /** The starts reached different heights, with a valley between them. */
        SEVERAL_MODES,
        /** From some start the density rose without limit. */
        UNBOUNDED,
        NOT_CONVERGED
    }

    public ModeSearch {
        Require.atLeast(1, ends.size(), "the number of starts");
        ends = List.copyOf(ends);
    }

    /** The highest finite mode or, if there is none, the highest point reached. */
    public Optimum best() {
        return Collections.max(ends, Comparator.comparing(Optimum::isMode).thenComparingDouble(Optimum::logDensity));
    }

    public Outcome outcome() {
        if (count(Optimum::unbounded) > 0) {
            return Outcome.UNBOUNDED;
        }
        Optimum best = best();
        if (!best.isMode() || count(end -> end.logDensity() > best.logDensity() + SAME_HEIGHT) > 0) {
            return Outcome.NOT_CONVERGED;
        }
        if (count(end -> end.isMode() && !sameHeight(end, best)) > 0) {
            return Outcome.SEVERAL_MODES;
        }
        return count(end -> end.isMode() && !samePlace(end, best)) > 0 ? Outcome.EQUAL_MODES : Outcome.ONE_MODE;
    }

    /** The outcome in plain words. */
    @Override
    public String toString() {
        Optimum best = best();
        String ofStarts = " of " + Plural.count(ends.size(), "start");
        String height = "log density " + Decimals.fixed(best.logDensity(), 2);
        long atBest = count(end -> sameHeight(end, best));
        return switch (outcome()) {
            case ONE_MODE -> atBest + ofStarts + " reached the same mode, at " + height + ".";
            case EQUAL_MODES ->
                atBest + ofStarts + " reached " + height + ", but at different points: the model has a"
                        + " symmetry, or a parameter that the data do not identify.";
            case SEVERAL_MODES ->
                "The starts disagree, so there are several modes. The highest, at " + height + ", was reached from "
                        + atBest + ofStarts + ".";
            case UNBOUNDED ->
                "The density rose without limit from " + count(Optimum::unbounded) + ofStarts
                        + ", so it has no highest point. That is usual in hierarchical models and mixtures, where a scale"
                        + " can shrink to zero, and does not prevent sampling.";
            case NOT_CONVERGED ->
                "The optimiser did not converge: "
                        + Collections.max(ends, Comparator.comparingDouble(Optimum::logDensity))
                                .termination()
                                .reason() + ".";
        };
    }

    private long count(Predicate<Optimum> test) {
        return ends.stream().filter(test).count();
    }

    static boolean sameHeight(Optimum a, Optimum b) {
        return Math.abs(a.logDensity() - b.logDensity()) <= SAME_HEIGHT;
    }

    private static boolean samePlace(Optimum a, Optimum b) {
        double[] x = a.position();
        double[] y = b.position();
        return IntStream.range(0, x.length)
                .allMatch(i -> Math.abs(x[i] - y[i]) <= SAME_PLACE * (1 + Math.abs(y[i]))
                        || (x[i] * y[i] > 0 && Math.min(Math.abs(x[i]), Math.abs(y[i])) > AT_BOUND));
    }
}
