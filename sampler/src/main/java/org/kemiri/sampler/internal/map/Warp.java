package org.kemiri.sampler.internal.map;

import org.jspecify.annotations.Nullable;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.internal.diagnose.Ordering;
import org.kemiri.sampler.parts.CoordinateMap;

/**
 * Gives one coordinate skewed or heavy tails: x = centre + width sinh((asinh z + skew) / lightness), the sinh-arcsinh map of
 * Jones and Pewsey (2009). Far out, x grows as z to the power 1 / lightness.
 */
public final class Warp implements CoordinateMap {
    private static final double[] LIGHTNESSES = {1, 0.7, 0.5, 0.3};
    private static final double[] SKEWS = {-0.9, -0.6, -0.3, 0, 0.3, 0.6, 0.9};
    private static final double[] CENTRES = {0.25, 0.5, 0.75};

    /** In interquartile ranges. */
    private static final double[] WIDTHS = {0.4, 1.2};

    private final int coordinate;
    private final double centre;
    private final double width;
    private final double skew;
    private final double lightness;

    // At the latest point.
    private double slope;
    private double bend;

    public Warp(int coordinate, double centre, double width, double skew, double lightness) {
        this.coordinate = coordinate;
        this.centre = centre;
        this.width = width;
        this.skew = skew;
        this.lightness = lightness;
    }

    /**
     * The warp under which var(z) var(gradient) is least, which is 1 for a normal and more for anything else. Null unless that
     * product falls to the share {@code gain}.
     */
    public static @Nullable Warp fit(int coordinate, double[] draws, double[] gradients, double gain) {
        Ordering ordering = new Ordering(draws);
        double range = ordering.quantile(0.75) - ordering.quantile(0.25);
        int count = draws.length;
        double least = gain * Vectors.variance(draws, 0, count) * Vectors.variance(gradients, 0, count);
        double[] z = new double[count], pulled = new double[count], cosh = new double[count], tanh = new double[count];
        double[] grown = new double[count];
        Warp best = null;
        for (double share : CENTRES) {
            double centre = ordering.quantile(share);
            for (double ranges : WIDTHS) {
                double width = ranges * range;
                for (double lightness : LIGHTNESSES) {
                    for (int n = 0; n < count; n++) {
                        double sinh = (draws[n] - centre) / width;
                        cosh[n] = Math.sqrt(1 + sinh * sinh);
                        tanh[n] = sinh / cosh[n];
                        grown[n] = Math.exp(lightness * asinh(sinh));
                    }
                    for (double skew : SKEWS) {
                        double shrink = Math.exp(-skew);
                        for (int n = 0; n < count; n++) {
                            double up = grown[n] * shrink, root = (up + 1 / up) / 2;
                            z[n] = up - root;
                            pulled[n] = ((gradients[n] * width * cosh[n] + tanh[n]) / lightness - z[n] / root) / root;
                        }
                        double product = Vectors.variance(z, 0, count) * Vectors.variance(pulled, 0, count);
                        if (product < least) {
                            least = product;
                            best = new Warp(coordinate, centre, width, skew, lightness);
                        }
                    }
                }
            }
        }
        return best;
    }

    @Override
    public double forward(double[] point) {
        double z = point[coordinate], root = Math.sqrt(1 + z * z);
        double up = Math.exp((asinh(z) + skew) / lightness), cosh = (up + 1 / up) / 2, sinh = up - cosh;
        point[coordinate] = centre + width * sinh;
        slope = width * cosh / (lightness * root);
        bend = (sinh / cosh / lightness - z / root) / root;
        return Math.log(slope);
    }

    @Override
    public void pullBack(double[] gradient) {
        gradient[coordinate] = gradient[coordinate] * slope + bend;
    }

    @Override
    public void inverse(double[] point) {
        point[coordinate] = Math.sinh(lightness * asinh((point[coordinate] - centre) / width) - skew);
    }

    private static double asinh(double x) {
        return Math.copySign(Math.log(Math.abs(x) + Math.sqrt(1 + x * x)), x);
    }
}
