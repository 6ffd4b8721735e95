package org.kemiri.sampler.internal.map;

import java.util.List;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.parts.CoordinateMap;

/**
 * Standardises coordinates one after another, each by its approximate mean and sd given the scales and the earlier ones
 * (Kleppe, arXiv:1806.02068). With the prior's precision p, the data's precision w and their pull b, the coordinate is
 * b / (p + w) + z / sqrt(p + w). That is the non-centred form where the prior dominates, and the centred one where the
 * data do.
 */
public final class Shrinkage implements CoordinateMap {
    /**
     * The precisions and the pull are those at the reference point.
     *
     * @param spread the prior's sd, among the spreads
     * @param noise the data's sd, among the spreads
     */
    public record Element(int coordinate, int spread, double prior, int noise, double data, Affine pull) {}

    private final Spreads spreads;
    private final Element[] elements;

    // Of the latest point.
    private final double[] sds;
    private final double[] means;
    private final double[] deviations;

    public Shrinkage(Spreads spreads, List<Element> elements) {
        this.spreads = spreads;
        this.elements = elements.toArray(new Element[0]);
        sds = new double[this.elements.length];
        means = new double[sds.length];
        deviations = new double[sds.length];
    }

    @Override
    public double forward(double[] point) {
        spreads.update(point);

        for (int k = 0; k < elements.length; k++) {
            condition(k, point);
            int coordinate = elements[k].coordinate;
            deviations[k] = sds[k] * point[coordinate];
            point[coordinate] = means[k] + deviations[k];
        }
        return Vectors.logProduct(sds);
    }

    private void condition(int k, double[] point) {
        Element element = elements[k];
        double trust = spreads.precision(element.noise);
        double variance = 1 / (element.prior * spreads.precision(element.spread) + element.data * trust);
        sds[k] = Math.sqrt(variance);
        means[k] = variance * trust * element.pull.at(point);
    }

    @Override
    public void pullBack(double[] gradient) {
        for (int k = elements.length - 1; k >= 0; k--) {
            Element element = elements[k];
            double adjoint = gradient[element.coordinate];
            double variance = sds[k] * sds[k];
            double priorShare = variance * element.prior * spreads.precision(element.spread);
            double byLogSd = adjoint * deviations[k] + 1;
            double byShare = 2 * adjoint * means[k] * priorShare;
            spreads.adjoints[element.spread] += byLogSd * priorShare + byShare;
            spreads.adjoints[element.noise] += byLogSd * (1 - priorShare) - byShare;
            element.pull.pullBack(adjoint * variance * spreads.precision(element.noise), gradient);
            gradient[element.coordinate] = adjoint * sds[k];
        }
        spreads.pullBack(gradient);
    }

    @Override
    public void inverse(double[] point) {
        spreads.update(point);
        for (int k = elements.length - 1; k >= 0; k--) {
            condition(k, point);
            point[elements[k].coordinate] = (point[elements[k].coordinate] - means[k]) / sds[k];
        }
    }
}
