package org.kemiri.internal.math;

import static org.kemiri.internal.math.Elementary.LOG_SQRT_TWO_PI;
import static org.kemiri.internal.math.Elementary.ROUNDOFF;

/**
 * Logs of the regularised incomplete gamma functions P(a, x) and Q(a, x), with their derivatives.
 *
 * <p>The tail that lies away from the mode is computed directly, and the other as its complement.
 * Each method is differentiated term by term, so a derivative is as accurate as its value.
 */
public final class IncompleteGamma {
    /** Far more terms than any series needs in the region where it is used. */
    private static final int MAX_TERMS = 2000;

    /** Above this shape the series are slow near the mode, and quadrature takes over. */
    private static final double LARGE_SHAPE = 200;

    private enum Part {
        VALUE,
        BY_SHAPE,
        BY_POINT
    }

    private IncompleteGamma() {}

    public static double logLower(double a, double x) {
        return tail(a, x, true, Part.VALUE);
    }

    public static double logLowerByShape(double a, double x) {
        return tail(a, x, true, Part.BY_SHAPE);
    }

    public static double logLowerByPoint(double a, double x) {
        return tail(a, x, true, Part.BY_POINT);
    }

    public static double logUpper(double a, double x) {
        return tail(a, x, false, Part.VALUE);
    }

    public static double logUpperByShape(double a, double x) {
        return tail(a, x, false, Part.BY_SHAPE);
    }

    public static double logUpperByPoint(double a, double x) {
        return tail(a, x, false, Part.BY_POINT);
    }

    private static double tail(double a, double x, boolean lower, Part part) {
        if (!(a > 0 && a < Double.POSITIVE_INFINITY && x >= 0)) {
            return Double.NaN;
        }
        if (x == 0 || x == Double.POSITIVE_INFINITY) {
            boolean empty = lower == (x == 0);
            return switch (part) {
                case VALUE -> empty ? Double.NEGATIVE_INFINITY : 0;
                case BY_SHAPE -> 0;
                case BY_POINT -> x > 0 ? (lower ? 0 : -1) : lower ? 1 / Math.abs(x) : -Math.pow(x, a - 1);
            };
        }
        if (a == 1 && part != Part.BY_SHAPE) {
            return exponentialTail(x, lower, part);
        }
        boolean below = x < a + 1;
        if (below == lower) {
            return direct(a, x, below, part);
        }
        double other = direct(a, x, below, Part.VALUE);
        double value = Elementary.log1mExp(other);
        return switch (part) {
            case VALUE -> value;
            case BY_SHAPE -> -Math.exp(other - value) * direct(a, x, below, part);
            case BY_POINT -> (lower ? 1 : -1) * Math.exp(logPrefix(a, x) - Math.log(x) - value);
        };
    }

    /** Every count that is truncated at zero asks for this. */
    private static double exponentialTail(double x, boolean lower, Part part) {
        if (part == Part.VALUE) {
            return lower ? Elementary.log1mExp(-x) : -x;
        }
        return lower ? 1 / Elementary.expm1(x) : -1;
    }

    private static double direct(double a, double x, boolean lower, Part part) {
        if (a > LARGE_SHAPE && Math.abs(x - a) < 0.3 * a) {
            return quadrature(a, x, lower, part);
        }
        if (!lower) {
            return fraction(a, x, part);
        }
        return a < 0.1 && part != Part.BY_POINT ? smallShapeSeries(a, x, part) : series(a, x, part);
    }

    /** P = prefix / a times the sum of x^n / ((a + 1) ... (a + n)). */
    private static double series(double a, double x, Part part) {
        double term = 1;
        double sum = 1;
        double harmonic = 0;
        double slope = 0;
        for (int n = 1; n < MAX_TERMS; n++) {
            double inverse = 1 / (a + n);
            term *= x * inverse;
            harmonic += inverse;
            sum += term;
            slope -= term * harmonic;
            if (term < ROUNDOFF * sum) {
                return finish(a, x, 1, sum / a, slope / sum - 1 / a, part);
            }
        }
        return Double.NaN;
    }

    /** A form whose every term is of order a, so that Q keeps its digits when P is almost 1. */
    private static double smallShapeSeries(double a, double x, Part part) {
        double power = 1;
        double sum = 0;
        double slope = 0;
        for (int n = 1; n <= 22; n++) { // x is below 1.1
            power *= -x / n;
            sum += power * a / (a + n);
            slope += power * n / ((a + n) * (a + n));
        }
        return part == Part.VALUE
                ? a * Math.log(x) - Gammas.logRising(1, a) + Elementary.log1p(sum)
                : Math.log(x) - Gammas.digamma(1 + a) + slope / (1 + sum);
    }

    /** Q = prefix over Legendre's continued fraction, summed by Steed's method. */
    private static double fraction(double a, double x, Part part) {
        double sum = x - a + 1;
        double sumSlope = -1;
        double inverse = 0;
        double inverseSlope = 0;
        // The next change of the sum is carried times the next numerator and the next inverse.
        double carried = 1;
        double carriedSlope = 0;
        for (int n = 1; n < MAX_TERMS; n++) {
            double numerator = n * (a - n);
            double next = 1 / (x - a + 1 + 2 * n + numerator * inverse);
            inverseSlope = -next * next * (n * inverse + numerator * inverseSlope - 1);
            inverse = next;
            double change = carried * numerator * inverse;
            double changeSlope =
                    (carriedSlope * numerator + carried * n) * inverse + carried * numerator * inverseSlope;
            sum += change;
            sumSlope += changeSlope;
            if (!(Math.abs(change) + Math.abs(changeSlope) > ROUNDOFF * sum)) {
                return finish(a, x, -1, 1 / sum, -sumSlope / sum, part);
            }
            carried = -change * inverse;
            carriedSlope = -changeSlope * inverse - change * inverseSlope;
        }
        return Double.NaN;
    }

    /** Integrates the density of log x outwards from the point. */
    private static double quadrature(double a, double x, boolean lower, Part part) {
        // Downwards the curvature fades, hence the margin.
        double reach = GaussLegendre.reach(Math.abs(a - x), x, 1.2 * GaussLegendre.DEPTH);
        double sum = 0;
        double moment = 0;
        for (int i = 0; i < GaussLegendre.SIZE; i++) {
            double s = (lower ? -reach : reach) * GaussLegendre.node(i);
            double term = GaussLegendre.weight(i) * Math.exp((a - x) * s - x * Elementary.expm1MinusX(s));
            sum += term;
            moment += term * s;
        }
        return finish(a, x, lower ? 1 : -1, sum * reach, moment / sum, part);
    }

    /** The wanted part of log(prefix times factor), given the shape derivative of log(factor). */
    private static double finish(double a, double x, int sign, double factor, double logFactorSlope, Part part) {
        return switch (part) {
            case VALUE -> logPrefix(a, x) + Math.log(factor);
            case BY_SHAPE -> logRatio(x, a) + 0.5 / a - Stirling.errorSlope(a) + logFactorSlope;
            case BY_POINT -> sign / (x * factor);
        };
    }

    /** log(x^a exp(-x) / gamma(a)). */
    private static double logPrefix(double a, double x) {
        double deviance =
                Math.abs(x - a) < 0.25 * a ? a * Elementary.log1pMinusX((x - a) / a) : a * logRatio(x, a) - (x - a);
        return deviance + 0.5 * Math.log(a) - LOG_SQRT_TWO_PI - Stirling.error(a);
    }

    private static double logRatio(double x, double a) {
        return Math.abs(x - a) < 0.5 * a ? Elementary.log1p((x - a) / a) : Math.log(x) - Math.log(a);
    }
}
