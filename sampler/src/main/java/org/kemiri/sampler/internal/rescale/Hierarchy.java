package org.kemiri.sampler.internal.rescale;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kemiri.Layout;
import org.kemiri.sampler.internal.map.Affine;
import org.kemiri.sampler.internal.map.Centring;
import org.kemiri.sampler.internal.map.Residuals;
import org.kemiri.sampler.internal.map.Scale;
import org.kemiri.sampler.parts.CoordinateMap;

/** The effects and scales found so far. No coordinate is both. */
final class Hierarchy {
    /** Effects before those that their locations read: larger variables first, and later elements first. */
    final int[] order;

    private final @Nullable Effect[] effects;
    private final Layout.Entry[] variableOf;
    private final BitSet scales = new BitSet();

    /** What sets the spread of the data about the effects. */
    @Nullable
    Scale noise;

    Hierarchy(List<Layout.Entry> variables, int dimension) {
        effects = new Effect[dimension];
        order = new int[dimension];
        variableOf = new Layout.Entry[dimension];
        List<Layout.Entry> bySize = new ArrayList<>(variables);
        bySize.sort(Comparator.comparingInt(Layout.Entry::length));
        int place = dimension;
        for (Layout.Entry variable : bySize) {
            for (int k = 0; k < variable.length(); k++) {
                order[--place] = variable.offset() + k;
                variableOf[variable.offset() + k] = variable;
            }
        }
    }

    @Nullable
    Effect effectAt(int coordinate) {
        return effects[coordinate];
    }

    /** Each after those that its location reads. */
    List<Effect> effects() {
        List<Effect> all = new ArrayList<>();
        for (int place = order.length - 1; place >= 0; place--) {
            Effect effect = effects[order[place]];
            if (effect != null) {
                all.add(effect);
            }
        }
        return all;
    }

    /** The effects that share their scales. */
    List<List<Effect>> groups() {
        Map<List<Scale>, List<Effect>> groups = new LinkedHashMap<>();
        effects()
                .forEach(effect -> groups.computeIfAbsent(effect.scales(), unseen -> new ArrayList<>())
                        .add(effect));
        return List.copyOf(groups.values());
    }

    /** Adds the effect or, if its coordinate is one already, only its scale. */
    void add(int coordinate, Scale scale, double precision, @Nullable Affine location) {
        Effect known = effects[coordinate];
        effects[coordinate] =
                known == null ? new Effect(coordinate, List.of(scale), precision, location) : known.scaledBy(scale);
        scales.set(scale.coordinate());
    }

    void setNoise(Scale scale) {
        noise = scale;
        scales.set(scale.coordinate());
    }

    boolean shareVariable(int first, int second) {
        return variableOf[first].offset() == variableOf[second].offset();
    }

    boolean isScale(int coordinate) {
        return scales.get(coordinate);
    }

    /** The coordinates that are neither effects nor scales, those of the smallest variables first. */
    IntStream others(int longestVariable) {
        return IntStream.rangeClosed(1, order.length)
                .map(place -> order[order.length - place])
                .filter(i -> effects[i] == null && !scales.get(i) && variableOf[i].length() <= longestVariable);
    }

    boolean isUnclaimed(Layout.Entry variable) {
        for (int i = variable.offset(); i < variable.offset() + variable.length(); i++) {
            if (scales.get(i) || effects[i] != null) {
                return false;
            }
        }
        return true;
    }

    /** The map from centred effects to those that the model holds non-centred. */
    CoordinateMap centring(double[] reference) {
        List<Effect> standardised =
                effects().stream().filter(effect -> effect.location() == null).toList();
        SpreadTable table = new SpreadTable();
        int[] spreadOf = standardised.stream()
                .mapToInt(effect -> table.indexOf(effect.scales()))
                .toArray();
        return new Centring(table.at(reference), coordinates(standardised), spreadOf);
    }

    /** The map from each effect's distance from its location to the effect. */
    CoordinateMap residuals(BitSet except) {
        List<Effect> located = effects().stream()
                .filter(effect -> effect.location() != null && !except.get(effect.coordinate()))
                .toList();
        return new Residuals(
                coordinates(located), located.stream().map(Effect::location).toArray(Affine[]::new));
    }

    static int[] coordinates(List<Effect> effects) {
        return effects.stream().mapToInt(Effect::coordinate).toArray();
    }
}
