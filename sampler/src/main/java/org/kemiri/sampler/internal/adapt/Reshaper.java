package org.kemiri.sampler.internal.adapt;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kemiri.Layout;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.internal.map.Bend;
import org.kemiri.sampler.internal.map.Composition;
import org.kemiri.sampler.internal.map.Maps;
import org.kemiri.sampler.internal.map.Warp;
import org.kemiri.sampler.internal.rescale.Rescaling;
import org.kemiri.sampler.parts.CoordinateMap;

/** Changes a chain's coordinates where no metric fits: first it rescales a hierarchy, and then it warps skewed or heavy tails. */
final class Reshaper {
    private final TunedChain chain;
    private final History history;
    private final FisherFit fit;
    private final List<Layout.Entry> variables;
    private int searchesLeft = 2;
    private boolean straightened;
    private boolean warped;

    Reshaper(TunedChain chain, History history, FisherFit fit, Layout coordinates) {
        this.chain = chain;
        this.history = history;
        this.fit = fit;
        variables = coordinates.entries().stream()
                .filter(variable -> variable.length() > 0)
                .toList();
    }

    /**
     * Returns whether the coordinates have changed, and with them the history.
     *
     * @param late whether this may be the last fit of the metric
     */
    boolean reshape(Misfit misfit, double[][] positions, double[][] gradients, boolean late) {
        if (!(misfit.largest() > Policy.SUSPECT)) {
            return false;
        }
        return (searchesLeft > 0 && rescale(misfit, positions, gradients))
                || (late && straighten(misfit, positions, gradients))
                || (late && warp(misfit, positions, gradients));
    }

    private boolean rescale(Misfit misfit, double[][] positions, double[][] gradients) {
        searchesLeft--;
        Rescaling rescaling = variables.size() == 1
                ? null
                : Rescaling.find(chain.density, variables, suspects(variables, misfit), positions, gradients);
        List<Layout.Entry> elements = rescaling == null ? suspectElements(misfit) : List.of();
        if (!elements.isEmpty()) {
            rescaling = Rescaling.find(chain.density, variables, elements, positions, gradients);
        }
        if (rescaling != null) {
            searchesLeft = 0;
            adopt(rescaling.map(), rescaling.description());
        } else if (misfit.largest() < Policy.SEARCH_AGAIN) {
            searchesLeft = 0;
        }
        return rescaling != null;
    }

    private static List<Layout.Entry> suspects(List<Layout.Entry> candidates, Misfit misfit) {
        return candidates.stream()
                .filter(variable -> misfit.largestOf(variable) > Policy.SUSPECT)
                .sorted(Comparator.comparingDouble(variable -> -misfit.largestOf(variable)))
                .limit(Policy.MOST_SUSPECTS)
                .toList();
    }

    /** A scale may be one element of a short vector of hyperparameters, or of the only vector of a hand-written density. */
    private List<Layout.Entry> suspectElements(Misfit misfit) {
        boolean isOnly = variables.size() == 1;
        List<Layout.Entry> elements = variables.stream()
                .filter(vector -> isOnly || (vector.length() > 1 && vector.length() <= Policy.MOST_HYPERPARAMETERS))
                .flatMap(vector -> IntStream.range(0, vector.length())
                        .mapToObj(i -> new Layout.Entry(
                                vector.elementName(i), vector.role(), false, List.of(), vector.offset() + i)))
                .toList();
        return suspects(elements, misfit);
    }

    private boolean straighten(Misfit misfit, double[][] positions, double[][] gradients) {
        if (straightened) {
            return false;
        }
        straightened = true;
        List<Integer> worst = misfit.worst(Policy.MOST_SUSPECTS, Policy.SUSPECT);
        Map<Integer, CoordinateMap> bends = new LinkedHashMap<>();
        for (int i : worst) {
            bends.put(i, Bend.fit(i, worst, positions, gradients, Policy.BEND_GAIN));
        }
        return adoptIfBetter(bends, "Straightened a ridge in ", misfit, positions, gradients);
    }

    private boolean warp(Misfit misfit, double[][] positions, double[][] gradients) {
        if (warped) {
            return false;
        }
        warped = true;
        Map<Integer, CoordinateMap> warps = new LinkedHashMap<>();
        for (int i : misfit.worst(Policy.MOST_SUSPECTS, Policy.SUSPECT)) {
            warps.put(i, Warp.fit(i, Vectors.column(positions, i), Vectors.column(gradients, i), Policy.WARP_GAIN));
        }
        return adoptIfBetter(warps, "Warped the tails of ", misfit, positions, gradients);
    }

    /** What suits one coordinate may bend a ridge that was straight, so the whole must fit a metric better. */
    private boolean adoptIfBetter(
            Map<Integer, @Nullable CoordinateMap> byCoordinate,
            String verb,
            Misfit before,
            double[][] positions,
            double[][] gradients) {
        byCoordinate.values().removeIf(Objects::isNull);
        if (byCoordinate.isEmpty()) {
            return false;
        }
        CoordinateMap map = new Composition(List.copyOf(byCoordinate.values()));
        double[][] moved = Vectors.copy(positions), pulled = Vectors.copy(gradients);
        Maps.carry(map, moved, pulled);
        Misfit after = Misfit.of(fit.fit(moved, pulled), moved, pulled);
        if (!(after.total() < before.total() - Policy.SUSPECT && after.largest() < before.largest())) {
            return false;
        }
        adopt(
                map,
                variables.stream()
                        .filter(variable -> byCoordinate.keySet().stream()
                                .anyMatch(i -> i >= variable.offset() && i < variable.offset() + variable.length()))
                        .map(Layout.Entry::name)
                        .collect(Collectors.joining(", ", verb, ".")));
        return true;
    }

    private void adopt(CoordinateMap map, String description) {
        chain.changeCoordinates(map);
        history.carry(map);
        chain.measures.add(description);
    }
}
