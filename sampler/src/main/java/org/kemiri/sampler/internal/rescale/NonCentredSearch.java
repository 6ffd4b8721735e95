package org.kemiri.sampler.internal.rescale;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.kemiri.Layout;
import org.kemiri.sampler.internal.map.Scale;

/**
 * Finds effects written as a scale times a standard normal z. When such a scale vanishes, z no longer reaches the
 * likelihood, and its gradient is exactly -z.
 */
final class NonCentredSearch {
    /** How far a scale's coordinate moves to vanish. */
    private static final double OFF = 48;

    /** How far it moves to leave an effect that is faint, and so linear in the sd. */
    private static final double FAINT = 12;

    private static final double ROUNDING = 1e-8;

    private final Probe probe;
    private final Hierarchy found;
    private final double[] gradient;

    NonCentredSearch(Probe probe, Hierarchy found) throws Probe.Undefined {
        this.probe = probe;
        this.found = found;
        gradient = probe.gradient(probe.reference);
    }

    /** @param rising 1 if the sd rises with the variable, and -1 if it falls */
    void search(Layout.Entry variable, int rising) throws Probe.Undefined {
        double[] off = probe.shifted(variable, -rising * OFF);
        double[] prior = probe.gradient(off);
        List<Integer> cutOff = new ArrayList<>();
        for (int i = 0; i < off.length; i++) {
            boolean isFree = !Probe.belongs(i, variable) && !found.isScale(i);
            if (isFree && Math.abs(prior[i] + off[i]) < ROUNDING && Math.abs(gradient[i] + off[i]) > 1000 * ROUNDING) {
                cutOff.add(i);
            }
        }
        if (cutOff.isEmpty()) {
            return;
        }
        int witness = Collections.max(cutOff, Comparator.comparingDouble(i -> Math.abs(gradient[i] + off[i])));
        double faint = probe.gradient(probe.shifted(variable, -rising * FAINT))[witness] - prior[witness];
        double fainter = probe.gradient(probe.shifted(variable, -rising * (FAINT + 1)))[witness] - prior[witness];
        double power = Powers.nearest(Math.log(faint / fainter));
        if (power == 0 || !isSteady(probe.shifted(variable, -rising * FAINT), witness, faint)) {
            return;
        }
        boolean bounded = saturates(variable, rising, witness);
        // Through a Cholesky factor z reaches several scales, of which the first is its own.
        for (int i = variable.offset(); Probe.belongs(i, variable) && !cutOff.isEmpty(); i++) {
            double[] alone = off.clone();
            alone[i] = probe.reference[i];
            double[] reached = variable.length() == 1 ? gradient : probe.gradient(alone);
            Scale scale = new Scale(i, rising * power, bounded);
            for (Iterator<Integer> left = cutOff.iterator(); left.hasNext(); ) {
                int z = left.next();
                if (Math.abs(reached[z] - prior[z]) > ROUNDING) {
                    found.add(z, scale, 1, null);
                    left.remove();
                }
            }
        }
    }

    /** A faint effect's pull does not depend on it. That on the mean of centred effects, which fades as their sd grows, does. */
    private boolean isSteady(double[] point, int witness, double pull) throws Probe.Undefined {
        point[witness] += probe.sds[witness];
        return Math.abs(probe.gradient(point)[witness] + point[witness] - pull) < 0.02 * Math.abs(pull);
    }

    private boolean saturates(Layout.Entry variable, int rising, int witness) {
        try {
            double far = probe.gradient(probe.with(variable, rising * 20))[witness];
            return Math.abs(probe.gradient(probe.with(variable, rising * 21))[witness] - far) < 1e-4 * Math.abs(far);
        } catch (Probe.Undefined overflow) {
            return false;
        }
    }
}
