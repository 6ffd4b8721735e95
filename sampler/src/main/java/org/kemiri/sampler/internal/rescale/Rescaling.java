package org.kemiri.sampler.internal.rescale;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kemiri.Layout;
import org.kemiri.LogDensity;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.internal.map.Affine;
import org.kemiri.sampler.internal.map.Composition;
import org.kemiri.sampler.internal.map.MappedDensity;
import org.kemiri.sampler.internal.map.Maps;
import org.kemiri.sampler.internal.map.Residuals;
import org.kemiri.sampler.parts.CoordinateMap;

/**
 * A map that frees a hierarchy's scales from its effects, however the model was written. It is judged by the scales'
 * gradients at the warm-up draws: in a funnel they swing with the effects, and under a good map they do not.
 */
public final class Rescaling {
    /** To be kept, a map must shrink the variance of some scale's gradient to this share. */
    private static final double GAIN = 0.9;

    private CoordinateMap map;
    private final List<Layout.Entry> effects;

    /** For each scale, the logarithm of the factor by which the variance of its gradient changes. */
    private final Map<Layout.Entry, Double> changes = new LinkedHashMap<>();

    private final List<Layout.Entry> noise;

    private Rescaling(
            CoordinateMap map,
            Hierarchy found,
            List<Layout.Entry> variables,
            List<Layout.Entry> candidates,
            double[][] draws,
            double[][] gradients) {
        this.map = map;
        double[][] after = Vectors.copy(gradients);
        Maps.carry(map, Vectors.copy(draws), after);
        for (Layout.Entry scale : select(candidates, found::isScale)) {
            changes.put(scale, logVariance(after, scale) - logVariance(gradients, scale));
        }
        effects = select(variables, i -> found.effectAt(i) != null);
        noise = select(candidates, i -> found.noise != null && found.noise.coordinate() == i);
    }

    /**
     * Looks for scales among the suspects. Null if there are none, or if no map would help at these draws.
     *
     * @param variables all of them, in order
     * @param suspects some of them, or some of their elements
     */
    public static @Nullable Rescaling find(
            LogDensity density,
            List<Layout.Entry> variables,
            List<Layout.Entry> suspects,
            double[][] draws,
            double[][] gradients) {
        // A scale's gradient varies with the number of terms that it divides, which puts the noise after the priors.
        List<Layout.Entry> candidates = new ArrayList<>(suspects);
        candidates.sort(Comparator.comparingDouble(variable -> logVariance(gradients, variable)));
        Rescaling direct = search(density, variables, candidates, draws, gradients);
        return direct != null ? direct : searchPairs(density, variables, candidates, draws, gradients);
    }

    /**
     * The two shapes of a beta, or a gamma's shape and rate, set the spread together and the mean by their ratio. With one
     * measured from the other, that other is a scale.
     */
    private static @Nullable Rescaling searchPairs(
            LogDensity density,
            List<Layout.Entry> variables,
            List<Layout.Entry> candidates,
            double[][] draws,
            double[][] gradients) {
        for (Layout.Entry scale : candidates) {
            for (Layout.Entry partner : variables) {
                if (scale.length() == 1
                        && partner.length() == 1
                        && moveTogether(draws, scale.offset(), partner.offset())) {
                    CoordinateMap ratio = new Residuals(new int[] {partner.offset()}, new Affine[] {
                        new Affine(0, new int[] {scale.offset()}, new double[] {1})
                    });
                    MappedDensity mapped = new MappedDensity(density, draws[0].length);
                    mapped.change(ratio);
                    double[][] moved = Vectors.copy(draws), pulled = Vectors.copy(gradients);
                    Maps.carry(ratio, moved, pulled);
                    Rescaling found = search(mapped, variables, List.of(scale), moved, pulled);
                    if (found != null) {
                        found.map = new Composition(List.of(ratio, found.map));
                        return found;
                    }
                }
            }
        }
        return null;
    }

    /** Whether the difference of two coordinates varies far less than the first does. */
    private static boolean moveTogether(double[][] draws, int first, int second) {
        double[] column = Vectors.column(draws, first);
        return first != second
                && Vectors.variance(Vectors.difference(column, Vectors.column(draws, second)), 0, draws.length)
                        < Vectors.variance(column, 0, draws.length) / 2;
    }

    private static @Nullable Rescaling search(
            LogDensity density,
            List<Layout.Entry> variables,
            List<Layout.Entry> candidates,
            double[][] draws,
            double[][] gradients) {
        Rescaling first = attempt(density, variables, candidates, draws, gradients);
        if (first == null) {
            return null;
        }
        List<Layout.Entry> revised = first.revise(candidates);
        Rescaling second = revised.equals(candidates) ? null : attempt(density, variables, revised, draws, gradients);
        Rescaling best =
                second != null && (second.totalChange() < first.totalChange() + 0.1 || !first.helps()) ? second : first;
        return best.helps() ? best : null;
    }

    private static @Nullable Rescaling attempt(
            LogDensity density,
            List<Layout.Entry> variables,
            List<Layout.Entry> candidates,
            double[][] draws,
            double[][] gradients) {
        try {
            Attempt attempt = new Attempt(density, variables, candidates, draws);
            return attempt.map == null
                    ? null
                    : new Rescaling(attempt.map, attempt.found, variables, candidates, draws, gradients);
        } catch (Probe.Undefined unusable) {
            return null;
        }
    }

    /** Drops the scales that gain nothing. If none gains, a prior and the noise may have been mistaken for each other. */
    private List<Layout.Entry> revise(List<Layout.Entry> candidates) {
        List<Layout.Entry> idle = changes.keySet().stream()
                .filter(scale -> !(changes.getOrDefault(scale, 0.0) < -0.01))
                .toList();
        List<Layout.Entry> revised = new ArrayList<>(candidates);
        if (idle.size() < changes.size()) {
            revised.removeAll(idle);
        } else {
            revised.removeAll(noise);
            revised.addAll(0, noise);
        }
        return revised;
    }

    private double totalChange() {
        return changes.values().stream().mapToDouble(change -> change).sum();
    }

    private boolean helps() {
        return totalChange() < 0 && Collections.min(changes.values()) < Math.log(GAIN);
    }

    public CoordinateMap map() {
        return map;
    }

    /** What it does, for the summary. */
    public String description() {
        return "Rescaled " + names(effects) + " by " + names(changes.keySet()) + ".";
    }

    /** Whether a measure is the {@link #description} of a rescaling of these effects. */
    public static boolean describes(String measure, String effects) {
        return measure.matches("Rescaled (.*, )?" + Pattern.quote(effects) + "(, .*)? by .*");
    }

    /** The mean over a variable's elements. */
    private static double logVariance(double[][] rows, Layout.Entry variable) {
        double sum = 0;
        for (int i = variable.offset(); Probe.belongs(i, variable); i++) {
            sum += Math.log(Vectors.variance(Vectors.column(rows, i), 0, rows.length));
        }
        return sum / variable.length();
    }

    private static List<Layout.Entry> select(List<Layout.Entry> variables, IntPredicate anyCoordinate) {
        return variables.stream()
                .filter(variable -> IntStream.range(variable.offset(), variable.offset() + variable.length())
                        .anyMatch(anyCoordinate))
                .toList();
    }

    private static String names(Collection<Layout.Entry> variables) {
        return variables.stream().map(Layout.Entry::name).collect(Collectors.joining(", "));
    }
}
