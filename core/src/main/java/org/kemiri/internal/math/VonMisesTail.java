package org.kemiri.internal.math;

/** The lower tail of the von Mises distribution centred on 0, at an angle from -pi to pi. */
public final class VonMisesTail {
    private VonMisesTail() {}

    public static double log(double angle, double concentration) {
        if (angle > 0) {
            return Elementary.log1mExp(log(-angle, concentration));
        }
        return logDensity(angle, concentration) + Math.log(integral(angle, concentration, false));
    }

    public static double logByAngle(double angle, double concentration) {
        return angle > 0
                ? Math.exp(logDensity(angle, concentration) - log(angle, concentration))
                : 1 / integral(angle, concentration, false);
    }

    public static double logByConcentration(double angle, double concentration) {
        if (Math.abs(angle) == Math.PI) {
            return 0;
        }
        if (angle > 0) {
            return -logByConcentration(-angle, concentration) / Math.expm1(-log(-angle, concentration));
        }
        return integral(angle, concentration, true) / integral(angle, concentration, false)
                - versine(angle)
                - ModifiedBessel.logScaledIByPoint(0, concentration);
    }

    private static double logDensity(double angle, double concentration) {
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
