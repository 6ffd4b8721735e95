package org.kemiri.internal.math;

/** Probabilities of the von Mises distribution centred on 0. */
public final class VonMisesArc {
    private VonMisesArc() {}

    /** The log probability of the arc between two angles that are less than a turn apart. */
    public static double log(double start, double end, double concentration) {
        return arc(start, end, concentration, false);
    }

    public static double logByConcentration(double start, double end, double concentration) {
        return arc(start, end, concentration, true);
    }

    /** The same angle, from -pi to pi. */
    public static double wrap(double angle) {
        return Math.IEEEremainder(angle, 2 * Math.PI);
    }

    private static double arc(double start, double end, double concentration, boolean derivative) {
        double from = wrap(start);
        double to = wrap(end);
        boolean crosses = (end - start) - (to - from) > Math.PI; // the point opposite the mode
        // The arc is a sum or a difference of two tails, taken on the side where they are thin.
        double outer = crosses || from < 0 ? to : -from;
        double inner = crosses ? -from : from < 0 ? from : -to;
        double first = logTail(outer, concentration);
        double second = logTail(inner, concentration);
        double value = crosses ? Elementary.logSumExp(first, second) : first + Elementary.log1mExp(second - first);
        if (!derivative) {
            return value;
        }
        return Math.exp(first - value) * logTailSlope(outer, concentration)
                + (crosses ? 1 : -1) * Math.exp(second - value) * logTailSlope(inner, concentration);
    }

    private static double logTail(double angle, double concentration) {
        if (angle > 0) {
            return Elementary.log1mExp(logTail(-angle, concentration));
        }
        return logDensity(angle, concentration) + Math.log(integral(angle, concentration, false));
    }

    private static double logTailSlope(double angle, double concentration) {
        if (Math.abs(angle) == Math.PI) {
            return 0;
        }
        if (angle > 0) {
            return -logTailSlope(-angle, concentration) / Math.expm1(-logTail(-angle, concentration));
        }
        return integral(angle, concentration, true) / integral(angle, concentration, false)
                - versine(angle)
                - ModifiedBessel.logScaledIByPoint(0, concentration);
    }

    public static double logDensity(double angle, double concentration) {
        return -concentration * versine(angle)
                - ModifiedBessel.logScaledI(0, concentration)
                - 2 * Elementary.LOG_SQRT_TWO_PI;
    }

    /** The tail over the density at its edge, or the derivative of that in the concentration. */
    private static double integral(double angle, double concentration, boolean derivative) {
        if (!(angle >= -Math.PI && concentration >= 0)) {
            return Double.NaN;
        }
        double edge = -angle;
        double reach = Math.PI - edge;
        double drop = GaussLegendre.DEPTH / concentration;
        if (drop < 1 + Math.cos(edge)) {
            // cos(edge) - cos(edge + reach) = drop is a quadratic in tan(reach / 2).
            double sin = Math.sin(edge);
            double root = Math.sqrt(Math.max(0, sin * sin + drop * (2 * Math.cos(edge) - drop)));
            reach = Math.min(reach, 2 * Math.atan(drop / (sin + root)));
        }
        double sum = 0;
        for (int i = 0; i < GaussLegendre.SIZE; i++) {
            double half = 0.5 * reach * GaussLegendre.node(i);
            double fall = -2 * Math.sin(half) * Math.sin(edge + half);
            sum += GaussLegendre.weight(i) * Math.exp(concentration * fall) * (derivative ? fall : 1);
        }
        return sum * reach;
    }

    /** 1 - cos(angle). */
    private static double versine(double angle) {
        double sin = Math.sin(0.5 * angle);
        return 2 * sin * sin;
    }
}
