package org.kemiri.internal.math;

import static org.kemiri.internal.math.Elementary.LOG_SQRT_TWO_PI;
import static org.kemiri.internal.math.Elementary.ROUNDOFF;
import static org.kemiri.internal.math.Elementary.invLogit;
import static org.kemiri.internal.math.Elementary.log1pExp;
import static org.kemiri.internal.math.Elementary.log1pMinusX;

/**
 * The log of the regularised incomplete beta function I(x; a, b), with its derivatives.
 *
 * <p>The point is given by its log odds t, which fix both x and y = 1 - x to full precision even
 * where they underflow. The upper tail is the lower tail of (b, a, -t). The tail that lies away
 * from the mode is computed directly, and the other as its complement.
 */
public final class IncompleteBeta {
    /** Far more terms than any series needs in the region where it is used. */
    private static final int MAX_TERMS = 2000;

    /** When both shapes exceed this the fraction is slow near the mode, and quadrature takes over. */
    private static final double LARGE_SHAPE = 200;

    private enum Part {
        VALUE,
        BY_A,
        BY_B,
        BY_ODDS
    }

    private IncompleteBeta() {}

    public static double log(double a, double b, double t) {
        return lowerTail(a, b, t, Part.VALUE);
    }

    public static double logByA(double a, double b, double t) {
        return lowerTail(a, b, t, Part.BY_A);
    }

    public static double logByB(double a, double b, double t) {
        return lowerTail(a, b, t, Part.BY_B);
    }

    public static double logByOdds(double a, double b, double t) {
        return lowerTail(a, b, t, Part.BY_ODDS);
    }

    /** The log odds at which {@link #log} equals logP. */
    public static double inverse(double a, double b, double logP) {
        if (!(areShapes(a, b) && logP <= 0)) {
            return Double.NaN;
        }
        if (logP == Double.NEGATIVE_INFINITY) {
            return logP;
        }
        if (logP > -0.5) {
            return -inverse(b, a, Elementary.log1mExp(logP));
        }
        // The function is concave in t, so Newton's method closes in from below after its first step.
        double t = Math.log(a) - Math.log(b);
        for (int i = 0; i < MAX_TERMS; i++) {
            double step = (logP - log(a, b, t)) / logByOdds(a, b, t);
            t += step;
            if (i > 0 && !(step > 1e-15 * (1 + Math.abs(t)))) {
                return t;
            }
        }
        return Double.NaN;
    }

    private static boolean areShapes(double a, double b) {
        return a > 0 && b > 0 && a + b < Double.POSITIVE_INFINITY;
    }

    private static double lowerTail(double a, double b, double t, Part part) {
        if (!areShapes(a, b) || Double.isNaN(t)) {
            return Double.NaN;
        }
        if (Double.isInfinite(t)) {
            return t > 0 ? 0 : part == Part.VALUE ? t : part == Part.BY_ODDS ? a : 0;
        }
        double x = invLogit(t);
        double y = invLogit(-t);
        if ((a + 1) * y > (b + 1) * x) {
            return direct(a, b, t, x, y, part);
        }
        double other = direct(b, a, -t, y, x, Part.VALUE);
        double value = Elementary.log1mExp(other);
        return switch (part) {
            case VALUE -> value;
            case BY_A -> -Math.exp(other - value) * direct(b, a, -t, y, x, Part.BY_B);
            case BY_B -> -Math.exp(other - value) * direct(b, a, -t, y, x, Part.BY_A);
            case BY_ODDS -> Math.exp(logPrefix(a, b, t, a * y - b * x) - value);
        };
    }

    private static double direct(double a, double b, double t, double x, double y, Part part) {
        double gap = a * y - b * x;
        if (Math.min(a, b) > LARGE_SHAPE && Math.abs(gap) < 8 * Math.sqrt((a + b) * x * y)) {
            return quadrature(a, b, t, x, y, part);
        }
        return a < 0.1 && part != Part.BY_ODDS ? smallShapeSeries(a, b, t, x, part) : fraction(a, b, t, x, y, part);
    }

    /** A form whose every term is of order a, so that 1 - I keeps its digits when I is almost 1. */
    private static double smallShapeSeries(double a, double b, double t, double x, Part part) {
        double power = 1;
        double powerByB = 0;
        double sum = 0;
        double slope = 0;
        for (int n = 1; n <= 60; n++) { // x is below 0.53, and bx below 1.1
            powerByB = (powerByB * (n - b) - power) * x / n;
            power *= (n - b) * x / n;
            sum += power * a / (a + n);
            slope += (part == Part.BY_A ? power * n / (a + n) : powerByB * a) / (a + n);
        }
        double logX = -log1pExp(-t);
        return switch (part) {
            case BY_A -> logX + Gammas.digamma(a + b) - Gammas.digamma(1 + a) + slope / (1 + sum);
            case BY_B -> Gammas.digammaChange(b, a) + slope / (1 + sum);
            default -> a * logX + Gammas.logRising(b, a) - Gammas.logRising(1, a) + Elementary.log1p(sum);
        };
    }

    /**
     * I = prefix over the continued fraction of DiDonato and Morris (1992), summed by Steed's method.
     * It is written in the gap ay - bx, and so keeps its digits when one shape is huge.
     */
    private static double fraction(double a, double b, double t, double x, double y, Part part) {
        boolean byA = part == Part.BY_A;
        double gap = a * y - b * x + 1;
        double sum = a / (a + 1) * gap;
        double sumSlope = byA ? a / (a + 1) * y + gap / (a + 1) / (a + 1) : -a / (a + 1) * x;
        double inverse = 0;
        double inverseSlope = 0;
        // The next change of the sum is carried times the next numerator and the next inverse.
        double carried = 1;
        double carriedSlope = 0;
        for (int m = 1; m < MAX_TERMS; m++) {
            double below = 1 / (a + (2 * m - 1));
            double above = 1 / (a + (2 * m + 1));
            double first = (a + (m - 1)) * below;
            double second = (a + b + (m - 1)) * x * below;
            double third = m * ((b - m) * x);
            double share = (a + m) * above;
            double shifted = gap + m * (1 + y);
            double numerator = first * second * third;
            double denominator = m + third * below + share * shifted;
            double numeratorSlope = byA
                    ? third * below * below * (m * second - first * (b - m) * x)
                    : first * x * (third * below + m * second);
            double denominatorSlope = byA
                    ? share * y + (m + 1) * above * above * shifted - third * below * below
                    : x * (m * below - share);

            double next = 1 / (denominator + numerator * inverse);
            inverseSlope = -next * next * (denominatorSlope + numeratorSlope * inverse + numerator * inverseSlope);
            inverse = next;
            double change = carried * numerator * inverse;
            double changeSlope = (carriedSlope * numerator + carried * numeratorSlope) * inverse
                    + carried * numerator * inverseSlope;
            sum += change;
            sumSlope += changeSlope;
            if (!(Math.abs(change) > ROUNDOFF * sum
                    || Math.abs(changeSlope) > ROUNDOFF * (Math.abs(sumSlope) + sum / (a + b)))) {
                return finish(a, b, t, gap - 1, 1 / sum, -sumSlope / sum, part);
            }
            carried = -change * inverse;
            carriedSlope = -changeSlope * inverse - change * inverseSlope;
        }
        return Double.NaN;
    }

    /** Integrates the density of the log odds downwards from the point. */
    private static double quadrature(double a, double b, double t, double x, double y, Part part) {
        double gap = a * y - b * x;
        // The curvature may fade on the way, hence the margin.
        double reach = GaussLegendre.reach(gap, (a + b) * x * y, 1.2 * GaussLegendre.DEPTH);
        double least = Math.min(x, y);
        double sum = 0;
        double moment = 0;
        for (int i = 0; i < GaussLegendre.SIZE; i++) {
            double s = reach * GaussLegendre.node(i);
            double u = x < y ? -s : s;
            // log(y exp(xs) + x exp(-ys)), which is of second order in s
            double bend = least * Elementary.expm1MinusX(u) + log1pMinusX(least * Elementary.expm1(u));
            double term = GaussLegendre.weight(i) * Math.exp(-gap * s - (a + b) * bend);
            sum += term;
            moment += term * ((part == Part.BY_A ? -y : x) * s - bend);
        }
        return finish(a, b, t, gap, sum * reach, moment / sum, part);
    }

    /** The wanted part of log(prefix times factor), given the shape derivative of log(factor). */
    private static double finish(
            double a, double b, double t, double gap, double factor, double logFactorSlope, Part part) {
        return switch (part) {
            case VALUE -> logPrefix(a, b, t, gap) + Math.log(factor);
            case BY_A -> Gammas.digammaChange(a, b) - log1pExp(-t) + logFactorSlope;
            case BY_B -> Gammas.digammaChange(b, a) - log1pExp(t) + logFactorSlope;
            case BY_ODDS -> 1 / factor;
        };
    }

    /** log(x^a y^b / beta(a, b)). */
    private static double logPrefix(double a, double b, double t, double gap) {
        double least = Math.min(a, b);
        if (least < Stirling.LARGE || Math.abs(gap) > 0.25 * least) {
            return -a * log1pExp(-t) - b * log1pExp(t) - Gammas.lbeta(a, b);
        }
        return a * log1pMinusX(-gap / a)
                + b * log1pMinusX(gap / b)
                + 0.5 * Math.log(a / (a + b) * b)
                - LOG_SQRT_TWO_PI
                + Stirling.errorChange(a, b)
                - Stirling.error(b);
    }
}
