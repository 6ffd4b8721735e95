package org.kemiri.sampler.internal.rescale;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.kemiri.Layout;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.internal.map.Affine;
import org.kemiri.sampler.internal.map.Scale;

/**
 * The term of the density that one scale divides, written as a sum of squares: each of one effect's distance from a
 * location. That is a sparse LDL factorisation of its Hessian, in which the coordinates with no pivot left are the
 * locations' inputs.
 */
final class ScaledTerm {
    /** Each costs two gradients. */
    static final int MOST_EFFECTS = 10_000;

    /** Beyond this many weights for each coordinate, the locations would cost more than the gradient. */
    private static final int MOST_WEIGHTS = 32;

    private static final int NEWTON_STEPS = 12;

    private final Probe probe;
    private final Hierarchy found;
    private final Layout.Entry variable;
    private final Scale scale;
    private final double[] off;
    private final double faint;
    private final double weight;
    private boolean competes;

    /**
     * @param off a point at which every element of the scale's variable is vast
     * @param faint a value of the scale at which the term is faint
     */
    ScaledTerm(Probe probe, Hierarchy found, Layout.Entry variable, Scale scale, double[] off, double faint) {
        this.probe = probe;
        this.found = found;
        this.variable = variable;
        this.scale = scale;
        this.off = off;
        this.faint = faint;
        weight = precision(faint) - precision(off[scale.coordinate()]);
    }

    private double precision(double value) {
        return Math.exp(2 * (scale.logSd(probe.reference[scale.coordinate()]) - scale.logSd(value)));
    }

    /** Whether the term pulls known effects away from their locations, as a likelihood does. */
    boolean competes() {
        return competes;
    }

    /**
     * Empty unless the term vanishes with every effect at its location, as it must in the neck of a funnel. Newton's method
     * goes there, in one step unless the prior is a gamma or a beta. Only there are the locations free of other scales.
     */
    List<Effect> effects() throws Probe.Undefined {
        double[] point = off.clone();
        double[] gradient = gradient(point);
        int[] reached = reached(gradient);
        for (int step = 0; step < NEWTON_STEPS && reached.length <= MOST_EFFECTS; step++) {
            List<Effect> effects = factorise(reached, point, gradient.clone());
            if (effects.isEmpty()) {
                break;
            }
            double before = distance(effects, gradient);
            if (before < 1e-4) {
                return effects;
            }
            for (int k = effects.size() - 1; k >= 0; k--) {
                point[effects.get(k).coordinate()] =
                        Objects.requireNonNull(effects.get(k).location()).at(point);
            }
            gradient = gradient(point);
            // From below its location, a gamma's first step overshoots.
            double shrinkage = distance(effects, gradient) / before;
            if (shrinkage > 0.9 && !(step == 0 && shrinkage > 1)) {
                break;
            }
        }
        return List.of();
    }

    private int[] reached(double[] gradient) {
        return Arrays.stream(found.order)
                .filter(i -> gradient[i] != 0 && !Probe.belongs(i, variable))
                .toArray();
    }

    /** How far the furthest effect is from its location, in prior sds. */
    private static double distance(List<Effect> effects, double[] gradient) {
        double furthest = 0;
        for (Effect effect : effects) {
            furthest = Math.max(furthest, Math.abs(gradient[effect.coordinate()]) / Math.sqrt(effect.precision()));
        }
        return furthest;
    }

    /** The term's, with the scale at the reference. */
    private double[] gradient(double[] point) throws Probe.Undefined {
        double[] on = point.clone();
        on[scale.coordinate()] = faint;
        double[] gradient = Vectors.difference(probe.gradient(on), probe.gradient(point));
        Vectors.scale(gradient, 1 / weight);
        return gradient;
    }

    private List<Effect> factorise(int[] reached, double[] point, double[] pull) throws Probe.Undefined {
        double[] gradient = pull.clone();
        List<Effect> effects = new ArrayList<>();
        Map<Integer, Map<Integer, Double>> eliminated = new HashMap<>();
        // A mean that another variable shares is no effect of the same scale, though the start of a series may be.
        BitSet outsideInputs = new BitSet();
        long weights = 0;
        for (int place = 0; place < reached.length; place++) {
            int i = reached[place];
            if (found.isScale(i) || outsideInputs.get(i)) {
                continue;
            }
            double[] nudged = point.clone();
            nudged[i] += probe.nudge(i);
            double[] column = Vectors.difference(gradient, gradient(nudged));
            Vectors.scale(column, 1 / probe.nudge(i));
            double curvature = column[i];
            eliminated.getOrDefault(i, Map.of()).forEach((j, share) -> column[j] -= share);
            double pivot = column[i];
            if (!(pivot > 0.01 * curvature && pivot * probe.sds[i] * probe.sds[i] > 1e-5)) {
                continue;
            }
            SortedMap<Integer, Double> inputs = new TreeMap<>();
            double constant = point[i] + pull[i] / pivot;
            for (int later = place + 1; later < reached.length; later++) {
                int j = reached[later];
                if (Math.abs(column[j]) * probe.sds[j] > 3e-4 * Math.sqrt(pivot)) {
                    if (!found.shareVariable(i, j)) {
                        outsideInputs.set(j);
                    }
                    inputs.put(j, -column[j] / pivot);
                    constant += column[j] / pivot * point[j];
                    pull[j] -= column[j] / pivot * pull[i];
                }
            }
            Effect effect = new Effect(i, List.of(scale), pivot, Affine.of(constant, inputs));
            competes = contradicts(effect, found.effectAt(i), point);
            weights += inputs.size();
            if (competes || weights > (long) MOST_WEIGHTS * reached.length) {
                return List.of();
            }
            effects.add(effect);
            for (int j : inputs.keySet()) {
                Map<Integer, Double> row = eliminated.computeIfAbsent(j, unseen -> new HashMap<>());
                for (int k : inputs.keySet()) {
                    row.merge(k, column[j] * column[k] / pivot, Double::sum);
                }
            }
        }
        return effects;
    }

    /** A term that is the known one again shows a second factor of the same sd, as in a horseshoe. */
    private static boolean contradicts(Effect effect, @Nullable Effect known, double[] point) {
        if (known == null) {
            return false;
        }
        Affine location = known.location();
        double shift =
                Objects.requireNonNull(effect.location()).at(point) - (location == null ? 0 : location.at(point));
        return Math.abs(effect.precision() / known.precision() - 1) > 0.02
                || Math.abs(shift) * Math.sqrt(known.precision()) > 0.02;
    }
}
