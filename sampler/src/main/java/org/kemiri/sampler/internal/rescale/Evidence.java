package org.kemiri.sampler.internal.rescale;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.internal.map.Scale;

/** What the rest of the density says of the effects, as a quadratic: its gradient and curvature without their priors. */
final class Evidence {
    final Probe probe;
    final double[] gradient;
    private final double[] point;
    private final double[] whole;

    /** The priors' precisions at the point. A centred one has all but vanished. */
    private final double[] priors;

    private final double[] withMoreNoise;
    private final List<Scale> noise;

    /** @param probe in coordinates where each effect's prior has its location at zero */
    Evidence(Probe probe, List<Effect> effects, @Nullable Scale noise) throws Probe.Undefined {
        this.probe = probe;
        point = probe.reference.clone();
        for (Effect effect : effects) {
            for (Scale scale : effect.location() == null ? List.<Scale>of() : effect.scales()) {
                point[scale.coordinate()] = probe.reference[scale.coordinate()] + 8 / scale.power();
            }
        }
        whole = probe.gradient(point);
        gradient = whole.clone();
        priors = new double[point.length];
        for (Effect effect : effects) {
            double logSd = 0;
            for (Scale scale : effect.scales()) {
                logSd += scale.logSd(point[scale.coordinate()]) - scale.logSd(probe.reference[scale.coordinate()]);
            }
            int i = effect.coordinate();
            priors[i] = effect.precision() * Math.exp(-2 * logSd);
            gradient[i] += priors[i] * point[i];
        }
        this.noise = noise == null ? List.of() : List.of(noise);
        double[] noisier = point.clone();
        this.noise.forEach(scale -> noisier[scale.coordinate()] += 1);
        withMoreNoise = noise == null ? whole : probe.gradient(noisier);
    }

    /** The factors of the sd of what the data say about a coordinate. */
    List<Scale> noiseOf(int coordinate) {
        return withMoreNoise[coordinate] == whole[coordinate] ? List.of() : noise;
    }

    /** The sum of these coordinates' columns of the precision matrix. */
    double[] precision(int... coordinates) throws Probe.Undefined {
        double nudge = 0;
        for (int i : coordinates) {
            nudge += probe.nudge(i) / coordinates.length;
        }
        double[] nudged = point.clone();
        for (int i : coordinates) {
            nudged[i] += nudge;
        }
        double[] column = Vectors.difference(whole, probe.gradient(nudged));
        Vectors.scale(column, 1 / nudge);
        for (int i : coordinates) {
            column[i] -= priors[i];
        }
        return column;
    }
}
