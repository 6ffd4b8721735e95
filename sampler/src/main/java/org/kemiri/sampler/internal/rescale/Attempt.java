package org.kemiri.sampler.internal.rescale;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.Layout;
import org.kemiri.LogDensity;
import org.kemiri.sampler.internal.map.Composition;
import org.kemiri.sampler.parts.CoordinateMap;

/** One search for a hierarchy among some candidate scales, the map that it gives, and how that fares at the draws. */
final class Attempt {
    final Hierarchy found;
    private final LogDensity density;
    private final double[][] draws;

    /** Null if there is no hierarchy. */
    final @Nullable CoordinateMap map;

    /** @param candidates a prior's scale before that of the noise on the same effects */
    Attempt(LogDensity density, List<Layout.Entry> variables, List<Layout.Entry> candidates, double[][] draws)
            throws Probe.Undefined {
        this.density = density;
        this.draws = draws;
        found = new Hierarchy(variables, draws[0].length);
        Probe plain = new Probe(density, draws);
        // Effects may look like scales where they multiply others, so the small variables get the first claim.
        List<Layout.Entry> bySize = candidates.stream()
                .sorted(Comparator.comparingInt(Layout.Entry::length))
                .toList();
        searchAll(new NonCentredSearch(plain, found)::search, bySize);
        CoordinateMap centring = found.centring(plain.reference);
        searchAll(new CentredSearch(Probe.through(centring, density, draws), found)::search, candidates);
        map = found.effects().isEmpty() ? null : standardise(centring);
    }

    private interface Search {
        void search(Layout.Entry variable, int rising) throws Probe.Undefined;
    }

    private void searchAll(Search search, List<Layout.Entry> candidates) {
        for (Layout.Entry variable : candidates) {
            for (int rising = 1; rising >= -1 && found.isUnclaimed(variable); rising -= 2) {
                try {
                    search.search(variable, rising);
                } catch (Probe.Undefined noScale) {
                    // The density has no value where a scale's would.
                }
            }
        }
    }

    private CoordinateMap standardise(CoordinateMap centring) throws Probe.Undefined {
        List<List<Effect>> groups = new ArrayList<>();
        List<Series> series = new ArrayList<>();
        BitSet inSeries = new BitSet();
        for (List<Effect> group : found.groups()) {
            Series one = Series.of(group, found);
            if (one == null) {
                groups.add(group);
            } else {
                series.add(one);
                Arrays.stream(one.coordinates()).forEach(inSeries::set);
            }
        }
        CoordinateMap residuals = new Composition(List.of(centring, found.residuals(inSeries)));
        Evidence evidence = new Evidence(Probe.through(residuals, density, draws), found.effects(), found.noise);
        List<CoordinateMap> maps = new ArrayList<>(List.of(residuals));
        for (Series one : series) {
            maps.add(one.map(evidence));
        }
        maps.add(Elimination.of(
                evidence,
                groups,
                found.others(Elimination.MOST_COMPANIONS)
                        .filter(i -> !inSeries.get(i))
                        .toArray()));
        return new Composition(maps);
    }
}
