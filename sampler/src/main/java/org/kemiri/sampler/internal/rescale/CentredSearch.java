package org.kemiri.sampler.internal.rescale;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.kemiri.Layout;
import org.kemiri.sampler.internal.map.Scale;

/**
 * Finds effects whose prior has a scale, and the scale of the noise. As such a scale grows, its term fades like one over
 * the variance and becomes a normal's, whatever its family. So two gradients with large scales differ by that term alone.
 */
final class CentredSearch {
    /** How far the log sd rises for the term to vanish. */
    private static final double OFF = 16;

    /** How far it rises for the term to be faint. */
    private static final double FAINT = 4;

    /** With a lower power, the term would not yet have vanished. */
    private static final double LEAST_POWER = 0.2;

    private final Probe probe;
    private final Hierarchy found;

    CentredSearch(Probe probe, Hierarchy found) {
        this.probe = probe;
        this.found = found;
    }

    /** @param rising 1 if the sd rises with the variable, and -1 if it falls */
    void search(Layout.Entry variable, int rising) throws Probe.Undefined {
        double[] vanished = probe.gradient(probe.shifted(variable, 2 * rising * OFF));
        // At an upper bound, all that is left of a scale's own gradient is its Jacobian's.
        boolean bounded = Math.abs(vanished[variable.offset()] + rising) < 1e-6;
        double power = power(variable, rising, bounded, vanished);
        if (power == 0) {
            return;
        }
        double[] off = probe.shifted(variable, rising * OFF / power);
        for (int i = variable.offset(); Probe.belongs(i, variable); i++) {
            Scale scale = new Scale(i, rising * power, bounded);
            double faint = bounded ? 0 : probe.reference[i] + rising * FAINT / power;
            ScaledTerm term = new ScaledTerm(probe, found, variable, scale, off, faint);
            List<Effect> effects = term.effects();
            if (effects.isEmpty() && power == 0.5 && !bounded) {
                // A Laplace's term fades as one over its sd, and so looks like that of a normal with this variance.
                scale = new Scale(i, rising, false);
                int[] others = Arrays.stream(found.order)
                        .filter(j -> !Probe.belongs(j, variable) && !found.isScale(j))
                        .toArray();
                effects = new KinkedTerm(probe, scale)
                        .effects(others, probe.shifted(variable, rising * OFF / 2)).stream()
                                .filter(effect -> found.effectAt(effect.coordinate()) == null)
                                .toList();
            }
            for (Effect effect : effects) {
                found.add(effect.coordinate(), scale, effect.precision(), effect.location());
            }
            if (term.competes() && variable.length() == 1 && found.noise == null) {
                found.setNoise(new Scale(i, rising * power, bounded));
            }
        }
    }

    /** The power under which most of the other gradients that change are linear in the precision, or 0. */
    private double power(Layout.Entry variable, int rising, boolean bounded, double[] vanished) throws Probe.Undefined {
        double[] near = probe.gradient(bounded ? probe.with(variable, 0) : probe.shifted(variable, rising * FAINT));
        double[] far =
                probe.gradient(bounded ? probe.with(variable, rising) : probe.shifted(variable, rising * (FAINT + 1)));
        double[] ratios = IntStream.range(0, near.length)
                .filter(i -> !Probe.belongs(i, variable) && far[i] != vanished[i])
                .mapToDouble(i -> (near[i] - vanished[i]) / (far[i] - vanished[i]))
                .sorted()
                .toArray();
        for (double power : Powers.ALL) {
            Scale scale = new Scale(0, power, bounded);
            double ratio =
                    bounded ? Math.expm1(-2 * scale.logSd(0)) / Math.expm1(-2 * scale.logSd(1)) : Math.exp(2 * power);
            if (mostAre(ratios, ratio, 0.05)) {
                return power;
            }
        }
        // A log sd may be any multiple of a coordinate, as when it has itself been standardised.
        double usual = bounded || ratios.length == 0 ? 1 : ratios[ratios.length / 2];
        double power = Math.log(usual) / 2;
        return power > LEAST_POWER && mostAre(ratios, usual, 0.01) ? power : 0;
    }

    private static boolean mostAre(double[] ratios, double ratio, double tolerance) {
        return 2
                        * Arrays.stream(ratios)
                                .filter(each -> Math.abs(each / ratio - 1) < tolerance)
                                .count()
                > ratios.length;
    }
}
