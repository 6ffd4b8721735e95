package org.kemiri.sampler.internal.rescale;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.internal.map.Affine;
import org.kemiri.sampler.internal.map.Scale;
import org.kemiri.sampler.internal.optimize.Iterate;

/**
 * The term of a Laplace prior, which has no curvature to measure. Each effect is pulled towards its location with a force
 * that only changes its sign there, so moving it across shows the location and what that reads.
 */
final class KinkedTerm {
    /** How far an effect moves to cross its location, in the draws' sds. */
    private static final double ACROSS = 20;

    private static final double ROUNDING = 1e-4;

    private final Probe probe;
    private final Scale scale;

    KinkedTerm(Probe probe, Scale scale) {
        this.probe = probe;
        this.scale = scale;
    }

    /**
     * Empty unless the scale is that of such a term.
     *
     * @param order effects before those that their locations read
     * @param off a point at which the scale is large, but not so that its own prior swamps the log density
     */
    List<Effect> effects(int[] order, double[] off) throws Probe.Undefined {
        Iterate here = term(off);
        List<Effect> effects = new ArrayList<>();
        BitSet inputs = new BitSet();
        for (int i : order) {
            double pull = here.gradient()[i];
            if (inputs.get(i) || !(Math.abs(pull) * probe.sds[i] > ROUNDING)) {
                continue;
            }
            double[] moved = off.clone();
            double way = Math.copySign(ACROSS * probe.sds[i], pull);
            moved[i] += way;
            Iterate across = term(moved);
            if (Math.abs(across.gradient()[i] / pull + 1) > ROUNDING || effects.size() == ScaledTerm.MOST_EFFECTS) {
                return List.of();
            }
            double constant = off[i] + (way + (across.logDensity() - here.logDensity()) / pull) / 2;
            SortedMap<Integer, Double> weights = new TreeMap<>();
            for (int j : order) {
                double weight = (across.gradient()[j] - here.gradient()[j]) / (2 * pull);
                if (j != i && Math.abs(weight) * probe.sds[j] > ROUNDING * probe.sds[i]) {
                    weights.put(j, weight);
                    constant -= weight * off[j];
                    inputs.set(j);
                }
            }
            effects.add(new Effect(i, List.of(scale), pull * pull / 2, Affine.of(constant, weights)));
        }
        return effects.stream().anyMatch(effect -> inputs.get(effect.coordinate())) ? List.of() : effects;
    }

    /** With the scale at the reference. */
    private Iterate term(double[] off) throws Probe.Undefined {
        double[] on = off.clone();
        on[scale.coordinate()] = probe.reference[scale.coordinate()];
        Iterate with = probe.at(on), without = probe.at(off);
        return new Iterate(
                on, with.logDensity() - without.logDensity(), Vectors.difference(with.gradient(), without.gradient()));
    }
}
