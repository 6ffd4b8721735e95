package org.kemiri.sampler.internal.map;

import java.util.Arrays;
import java.util.List;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.parts.CoordinateMap;

/**
 * Standardises a long series given its scales, as a Kalman smoother would: a backward pass gathers what the later data say
 * of each element, and a forward pass then places each given the one before. This is a banded Cholesky factor.
 */
public final class Smoother implements CoordinateMap {
    /**
     * @param own its precisions and the data's pull; the start of a series may have no prior
     * @param previous the place in the list of the element that it follows, or -1
     * @param slope what it takes of that element
     * @param drift the rest of its prior location, which reads no element
     */
    public record Step(Shrinkage.Element own, int previous, double slope, Affine drift) {}

    private final Spreads spreads;
    private final Step[] steps;

    // Of the latest point. The evidence is that of the element's own data and all later ones.
    private final double[] priors;
    private final double[] drifts;
    private final double[] ownPulls;
    private final double[] precisions;
    private final double[] pulls;
    private final double[] variances;
    private final double[] locations;
    private final double[] deviations;

    // Adjoints: of each result, and then of the evidence.
    private final double[] byValue;
    private final double[] byPrecision;
    private final double[] byPull;

    public Smoother(Spreads spreads, List<Step> steps) {
        this.spreads = spreads;
        this.steps = steps.toArray(new Step[0]);
        int length = steps.size();
        priors = new double[length];
        drifts = new double[length];
        ownPulls = new double[length];
        precisions = new double[length];
        pulls = new double[length];
        variances = new double[length];
        locations = new double[length];
        deviations = new double[length];
        byValue = new double[length];
        byPrecision = new double[length];
        byPull = new double[length];
    }

    private void gather(double[] point) {
        spreads.update(point);
        Arrays.fill(precisions, 0);
        Arrays.fill(pulls, 0);
        for (int k = steps.length - 1; k >= 0; k--) {
            Step step = steps[k];
            double trust = spreads.precision(step.own.noise());
            priors[k] = step.own.prior() * spreads.precision(step.own.spread());
            drifts[k] = step.drift.at(point);
            ownPulls[k] = trust * step.own.pull().at(point);
            precisions[k] += trust * step.own.data();
            pulls[k] += ownPulls[k];
            variances[k] = 1 / (priors[k] + precisions[k]);
            if (step.previous >= 0) {
                double passed = step.slope * priors[k] * variances[k];
                precisions[step.previous] += passed * step.slope * precisions[k];
                pulls[step.previous] += passed * (pulls[k] - precisions[k] * drifts[k]);
            }
        }
    }

    private double mean(int k, double[] point) {
        Step step = steps[k];
        locations[k] = drifts[k] + (step.previous < 0 ? 0 : step.slope * point[coordinate(step.previous)]);
        return variances[k] * (priors[k] * locations[k] + pulls[k]);
    }

    private int coordinate(int k) {
        return steps[k].own.coordinate();
    }

    @Override
    public double forward(double[] point) {
        gather(point);
        for (int k = 0; k < steps.length; k++) {
            deviations[k] = Math.sqrt(variances[k]) * point[coordinate(k)];
            point[coordinate(k)] = mean(k, point) + deviations[k];
        }
        return 0.5 * Vectors.logProduct(variances);
    }

    @Override
    public void pullBack(double[] gradient) {
        for (int k = steps.length - 1; k >= 0; k--) {
            byValue[k] = gradient[coordinate(k)];
            gradient[coordinate(k)] *= Math.sqrt(variances[k]);
            if (steps[k].previous >= 0) {
                gradient[coordinate(steps[k].previous)] += steps[k].slope * priors[k] * variances[k] * byValue[k];
            }
        }
        for (int k = 0; k < steps.length; k++) {
            Step step = steps[k];
            double variance = variances[k], priorShare = priors[k] * variance;
            double byPassedPrecision = step.previous < 0 ? 0 : step.slope * step.slope * byPrecision[step.previous];
            double byPassedPull = step.previous < 0 ? 0 : step.slope * byPull[step.previous];
            double byShare = byPassedPrecision * precisions[k] + byPassedPull * (pulls[k] - precisions[k] * drifts[k]);
            double mean = variance * (priors[k] * locations[k] + pulls[k]);
            double byLogVariance = byValue[k] * (mean + 0.5 * deviations[k]) + 0.5 + byShare * priorShare;
            byPrecision[k] = priorShare * (byPassedPrecision - byPassedPull * drifts[k]) - byLogVariance * variance;
            byPull[k] = byValue[k] * variance + priorShare * byPassedPull;
            double trust = spreads.precision(step.own.noise());
            spreads.adjoints[step.own.spread()] -=
                    2 * priorShare * (byValue[k] * locations[k] + byShare - byLogVariance);
            spreads.adjoints[step.own.noise()] -=
                    2 * (trust * step.own.data() * byPrecision[k] + ownPulls[k] * byPull[k]);
            step.own.pull().pullBack(trust * byPull[k], gradient);
            step.drift.pullBack(priorShare * (byValue[k] - byPassedPull * precisions[k]), gradient);
        }
        spreads.pullBack(gradient);
    }

    @Override
    public void inverse(double[] point) {
        gather(point);
        for (int k = steps.length - 1; k >= 0; k--) {
            point[coordinate(k)] = (point[coordinate(k)] - mean(k, point)) / Math.sqrt(variances[k]);
        }
    }
}
