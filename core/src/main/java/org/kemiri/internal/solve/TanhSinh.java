package org.kemiri.internal.solve;

import java.util.Arrays;

/**
 * Double-exponential quadrature (Takahasi and Mori 1974) of several integrands at the same points.
 * It takes infinite limits, and singularities at finite ones. A range is summed in pieces, each of which should be smooth.
 */
final class TanhSinh {
    /** The functions to integrate. */
    interface Integrand {
        /**
         * Writes their values. The complement is the nearer limit
         * minus x, free of the rounding of x, or NaN where a limit is infinite.
         */
        void evaluate(double x, double complement, double[] values);
    }

    private static final int MIN_LEVEL = 3;
    private static final int MAX_LEVEL = 12;

    /** Here the nodes come within 1e-275 of a finite limit. */
    private static final double REACH = 6;

    private final Integrand integrand;
    private final double[] values;
    private final double[] sums;
    private final double[] magnitudes;
    private final double[] estimates;
    private final double[] totals;
    private final double[] totalMagnitudes;
    private final double[] errors;
    private final double[] totalErrors;
    private double tolerance;
    private double lower;
    private double upper;
    private double from;
    private double to;

    /** The terms whose nodes were rounded onto a cut. They count as error, for the integrand may have a pole there. */
    private double unresolved;

    private boolean onCut;

    TanhSinh(Integrand integrand, int size) {
        this.integrand = integrand;
        values = new double[size];
        sums = new double[size];
        magnitudes = new double[size];
        estimates = new double[size];
        totals = new double[size];
        totalMagnitudes = new double[size];
        errors = new double[size];
        totalErrors = new double[size];
    }

    /** The nearer limit minus x, or NaN if a limit is infinite. */
    static double complement(double lower, double upper, double x) {
        return Double.isInfinite(lower) || Double.isInfinite(upper)
                ? Double.NaN
                : (x - lower < upper - x ? lower : upper) - x;
    }

    /** Forgets all pieces. The tolerance is relative to the integral of |f|. */
    void start(double lower, double upper, double tolerance) {
        this.lower = lower;
        this.upper = upper;
        this.tolerance = tolerance;
        Arrays.fill(totals, 0);
        Arrays.fill(totalMagnitudes, 0);
        Arrays.fill(totalErrors, 0);
    }

    /** The integrals over the pieces so far. */
    double[] totals() {
        return totals;
    }

    /** The first integral that misses the tolerance, or -1. */
    int firstInaccurate() {
        for (int i = 0; i < totals.length; i++) {
            if (!(totalErrors[i] <= tolerance * totalMagnitudes[i])) {
                return i;
            }
        }
        return -1;
    }

    /** Adds the integrals over a piece of the range, unless the integrand is not finite in it. */
    boolean add(double from, double to) {
        this.from = from;
        this.to = to;
        Arrays.fill(sums, 0);
        Arrays.fill(magnitudes, 0);
        unresolved = 0;
        double spacing = 2;
        boolean settled = false;
        for (int level = 0; level <= MAX_LEVEL && !settled; level++) {
            spacing /= 2;
            if (!addLevel(level == 0 ? 0 : spacing, level == 0 ? 1 : 2 * spacing)) {
                return false;
            }
            // An integrand that has been 0 at every node may be a narrow peak that is still unseen.
            settled = level >= (magnitudes[0] > 0 ? MIN_LEVEL : 8);
            for (int i = 0; i < sums.length; i++) {
                errors[i] = Math.abs(sums[i] * spacing - estimates[i]);
                settled &= errors[i] <= tolerance * magnitudes[i] * spacing;
                estimates[i] = sums[i] * spacing;
            }
        }
        totalErrors[0] += unresolved * spacing;
        for (int i = 0; i < sums.length; i++) {
            totals[i] += estimates[i];
            totalMagnitudes[i] += magnitudes[i] * spacing;
            totalErrors[i] += errors[i];
        }
        return true;
    }

    /** Walks outwards on each side, until the nodes run out or the integrand breaks down there. */
    private boolean addLevel(double first, double stride) {
        for (int side = -1; side <= 1; side += 2) {
            boolean faded = false;
            for (double t = side > 0 && first == 0 ? stride : first; t <= REACH; t += stride) {
                double weight = evaluateAt(side * t);
                if (!Double.isFinite(weight * values[0])) {
                    // Far out, x may round to the limit or the formula overflow, where nothing is left to add.
                    if (faded || t >= 3) {
                        break;
                    }
                    return false;
                }
                for (int i = 0; i < sums.length; i++) {
                    // Where the integrand is 0, its derivatives are often 0 times infinity.
                    double term = values[0] == 0 && !Double.isFinite(values[i]) ? 0 : weight * values[i];
                    sums[i] += term;
                    magnitudes[i] += Math.abs(term);
                }
                unresolved += onCut ? Math.abs(weight * values[0]) : 0;
                faded = Math.abs(weight * values[0]) < 1e-17 * magnitudes[0];
            }
        }
        return true;
    }

    /** Fills the values at a node and returns its weight. */
    private double evaluateAt(double t) {
        double u = Math.PI / 2 * Math.sinh(t);
        double speed = Math.PI / 2 * Math.cosh(t);
        double end;
        double offset;
        double weight;
        if (Double.isInfinite(from) || Double.isInfinite(to)) {
            double distance = Math.exp(u);
            end = Double.isInfinite(to) ? from : to;
            offset = Double.isInfinite(to) ? -distance : distance;
            weight = speed * distance;
        } else {
            double share = 1 / (1 + Math.exp(2 * Math.abs(u)));
            offset = Math.copySign((to - from) * share, t);
            end = offset < 0 ? from : to;
            weight = 2 * speed * (to - from) * share * (1 - share);
        }
        double x = end - offset;
        boolean atLimit = end == lower || end == upper;
        boolean exact = atLimit && Math.abs(offset) <= (upper - lower) / 2 && Double.isFinite(upper - lower);
        onCut = x == end && !atLimit;
        integrand.evaluate(x, exact ? offset : complement(lower, upper, x), values);
        return weight;
    }
}
