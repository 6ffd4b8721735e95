package org.kemiri.internal.solve;

import java.util.Arrays;

/**
 * Double-exponential quadrature (Takahasi and Mori 1974) of several integrands at the same points.
 * It takes infinite limits, and singularities at finite ones.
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

    /** How an integration ended. */
    enum Outcome {
        CONVERGED,

        NOT_FINITE,
        INACCURATE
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
    private double lower;
    private double upper;

    TanhSinh(Integrand integrand, int size) {
        this.integrand = integrand;
        values = new double[size];
        sums = new double[size];
        magnitudes = new double[size];
        estimates = new double[size];
    }

    /** Adds the integrals to the totals. The tolerance is relative to the integral of |f|. */
    Outcome addIntegrals(double from, double to, double tolerance, double[] totals) {
        if (from < 0 && to > 0) {
            // Integrands often have a kink or a pole at 0, and nodes crowd only towards the limits.
            Outcome left = addIntegrals(from, 0, tolerance, totals);
            return left == Outcome.CONVERGED ? addIntegrals(0, to, tolerance, totals) : left;
        }
        lower = from;
        upper = to;
        Arrays.fill(sums, 0);
        Arrays.fill(magnitudes, 0);
        for (int level = 0; level <= MAX_LEVEL; level++) {
            double spacing = Math.scalb(1.0, -level);
            Outcome outcome = addLevel(level == 0 ? 0 : spacing, level == 0 ? 1 : 2 * spacing);
            if (outcome != Outcome.CONVERGED) {
                return outcome;
            }
            // An integrand that has been 0 at every node may be a narrow peak that is still unseen.
            boolean settled = level >= (magnitudes[0] > 0 ? MIN_LEVEL : 8);
            for (int i = 0; i < sums.length; i++) {
                double change = Math.abs(sums[i] * spacing - estimates[i]);
                settled &= change <= tolerance * magnitudes[i] * spacing;
                estimates[i] = sums[i] * spacing;
            }
            if (settled) {
                for (int i = 0; i < sums.length; i++) {
                    totals[i] += estimates[i];
                }
                return outcome;
            }
        }
        return Outcome.INACCURATE;
    }

    /** Walks outwards on each side, until the nodes run out or the integrand breaks down there. */
    private Outcome addLevel(double first, double stride) {
        for (int side = -1; side <= 1; side += 2) {
            boolean faded = false;
            for (double t = side > 0 && first == 0 ? stride : first; t <= REACH; t += stride) {
                double weight = evaluateAt(side * t);
                if (!Double.isFinite(weight * values[0])) {
                    // Far out, x may round to the limit or the formula overflow, where nothing is left to add.
                    if (faded || t >= 3) {
                        break;
                    }
                    return Outcome.NOT_FINITE;
                }
                for (int i = 0; i < sums.length; i++) {
                    // Where the integrand is 0, its derivatives are often 0 times infinity.
                    double term = values[0] == 0 && !Double.isFinite(values[i]) ? 0 : weight * values[i];
                    sums[i] += term;
                    magnitudes[i] += Math.abs(term);
                }
                faded = Math.abs(weight * values[0]) < 1e-17 * magnitudes[0];
            }
        }
        return Outcome.CONVERGED;
    }

    /** Fills the values at a node and returns its weight. */
    private double evaluateAt(double t) {
        double u = Math.PI / 2 * Math.sinh(t);
        double speed = Math.PI / 2 * Math.cosh(t);
        if (Double.isInfinite(lower) || Double.isInfinite(upper)) {
            double distance = Math.exp(u);
            double x = Double.isInfinite(upper) ? lower + distance : upper - distance;
            integrand.evaluate(x, Double.NaN, values);
            return speed * distance;
        }
        double share = 1 / (1 + Math.exp(2 * Math.abs(u)));
        double complement = Math.copySign((upper - lower) * share, t);
        double x = (complement < 0 ? lower : upper) - complement;
        double weight = 2 * speed * (upper - lower) * share * (1 - share);
        integrand.evaluate(x, complement, values);
        return weight;
    }
}
