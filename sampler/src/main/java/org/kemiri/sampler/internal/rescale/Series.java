package org.kemiri.sampler.internal.rescale;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kemiri.sampler.internal.map.Affine;
import org.kemiri.sampler.internal.map.Shrinkage;
import org.kemiri.sampler.internal.map.Smoother;
import org.kemiri.sampler.parts.CoordinateMap;

/**
 * A long group of effects in which each follows at most one other, as in a random walk or an autoregression.
 *
 * @param starts the coordinates that the first effects follow, if those have no scale
 */
record Series(List<Effect> effects, List<Integer> starts) {
    /** A shorter one is better off in a dense block, which also allows for its mean. */
    private static final int SHORTEST = 65;

    /** Null if the group is no such series. */
    static @Nullable Series of(List<Effect> group, Hierarchy found) {
        List<Integer> starts = new ArrayList<>();
        int following = 0;
        for (Effect effect : group) {
            int followed = 0;
            for (int input :
                    effect.location() == null ? new int[0] : effect.location().coordinates()) {
                Effect other = found.effectAt(input);
                if (other != null && !other.scales().equals(effect.scales())) {
                    return null;
                }
                if (other == null && found.shareVariable(input, effect.coordinate()) && !starts.contains(input)) {
                    starts.add(input);
                }
                followed += other != null || starts.contains(input) ? 1 : 0;
            }
            if (followed > 1 || effect.location() == null) {
                return null;
            }
            following += followed;
        }
        return group.size() >= SHORTEST && following > 0 ? new Series(group, starts) : null;
    }

    int[] coordinates() {
        return IntStream.concat(
                        starts.stream().mapToInt(i -> i), effects.stream().mapToInt(Effect::coordinate))
                .toArray();
    }

    /** @param evidence in coordinates that hold the series itself, and not its steps */
    CoordinateMap map(Evidence evidence) throws Probe.Undefined {
        int[] coordinates = coordinates();
        double[] curvatures = evidence.precision(coordinates);
        SpreadTable spreads = new SpreadTable();
        Map<Integer, Integer> places = new HashMap<>();
        List<Smoother.Step> steps = new ArrayList<>();
        for (int i : coordinates) {
            Effect effect = steps.size() < starts.size() ? null : effects.get(steps.size() - starts.size());
            Affine location = effect == null ? Affine.constant(0) : Objects.requireNonNull(effect.location());
            int previous = -1;
            double slope = 0;
            SortedMap<Integer, Double> others = new TreeMap<>();
            for (int k = 0; k < location.coordinates().length; k++) {
                Integer place = places.get(location.coordinates()[k]);
                if (place == null) {
                    others.put(location.coordinates()[k], location.weights()[k]);
                } else {
                    previous = place;
                    slope = location.weights()[k];
                }
            }
            double data = Math.max(0, curvatures[i]);
            Shrinkage.Element own = new Shrinkage.Element(
                    i,
                    spreads.indexOf(effect == null ? List.of() : effect.scales()),
                    effect == null ? 0 : effect.precision(),
                    spreads.indexOf(evidence.noiseOf(i)),
                    data,
                    Affine.constant(data * evidence.probe.reference[i] + evidence.gradient[i]));
            places.put(i, steps.size());
            steps.add(new Smoother.Step(own, previous, slope, Affine.of(location.constant(), others)));
        }
        return new Smoother(spreads.at(evidence.probe.reference), steps);
    }
}
