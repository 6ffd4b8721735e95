package org.kemiri.internal.math;

/** The Bessel functions J and Y of whole order, up to an order of a million. */
public final class Bessel {
    private static final double MAX_ORDER = 1e6;

    /** Beyond this point Hankel's expansion of orders 0 and 1 is exact to rounding. */
    private static final double LARGE = 25;

    private Bessel() {}

    public static double firstKind(double n, double x) {
        if (!isOrder(n) || Double.isNaN(x)) {
            return Double.NaN;
        }
        int order = (int) Math.abs(n);
        double size = Math.abs(x);
        double value = size > LARGE && order < size
                ? upwards(order, size, hankel(0, size, true), hankel(1, size, true))
                : downwards(order, size);
        return order % 2 == 1 && (n < 0) != (x < 0) ? -value : value;
    }

    public static double secondKind(double n, double x) {
        if (!isOrder(n) || !(x >= 0)) {
            return Double.NaN;
        }
        int order = (int) Math.abs(n);
        double value;
        if (x > LARGE) {
            value = upwards(order, x, hankel(0, x, false), hankel(1, x, false));
        } else if (x == 0) {
            value = Double.NEGATIVE_INFINITY;
        } else {
            // Neumann's series for Y(0), and its derivative for Y(1).
            double log = Math.log(x / 2) + Elementary.EULER_GAMMA;
            double zeroth = log * downwards(0, x);
            double first = log * downwards(1, x) - downwards(0, x) / x;
            for (int k = 1; k < x + 10; k++) {
                double weight = (k % 2 == 0 ? 1.0 : -1.0) / k;
                zeroth -= 2 * weight * downwards(2 * k, x);
                first += weight * (downwards(2 * k - 1, x) - downwards(2 * k + 1, x));
            }
            value = 2 / Math.PI * upwards(order, x, zeroth, first);
        }
        return order % 2 == 1 && n < 0 ? -value : value;
    }

    private static boolean isOrder(double n) {
        return Math.abs(n) <= MAX_ORDER && n == Math.rint(n);
    }

    /** The recurrence in the order, which is stable for Y, and for J while the order is below x. */
    private static double upwards(int order, double x, double zeroth, double first) {
        double current = zeroth;
        double next = first;
        for (int k = 1; k <= order && Double.isFinite(current); k++) {
            double after = 2 * k / x * next - current;
            current = next;
            next = after;
        }
        return current;
    }

    /** Miller's method for J: recur down from far above, and normalise by J0 + 2 J2 + ... = 1. */
    private static double downwards(int order, double x) {
        if (x < 1e-8) {
            return Math.pow(x / 2, order) / Gammas.gamma(order + 1.0);
        }
        double top = Math.max(order, x);
        double above = 0;
        double current = 1;
        double wanted = 0;
        double sum = 0;
        for (int k = (int) (top + 20 + 10 * Math.cbrt(top)); k > 0; k--) {
            wanted = k == order ? current : wanted;
            sum += k % 2 == 0 ? 2 * current : 0;
            double below = 2 * k / x * current - above;
            above = current;
            current = below;
            if (Math.abs(current) > 0x1p500) {
                above *= 0x1p-500;
                current *= 0x1p-500;
                wanted *= 0x1p-500;
                sum *= 0x1p-500;
            }
        }
        return (order == 0 ? current : wanted) / (sum + current);
    }

    private static double hankel(int order, double x, boolean firstKind) {
        if (x == Double.POSITIVE_INFINITY) {
            return 0;
        }
        double even = 0;
        double odd = 0;
        double term = 1;
        for (int k = 0; k < 24; k += 2) {
            even += term;
            term *= (4 * order - (2 * k + 1) * (2 * k + 1)) / (8 * (k + 1) * x);
            odd += term;
            term *= -(4 * order - (2 * k + 3) * (2 * k + 3)) / (8 * (k + 2) * x);
        }
        // The phase is x - (2 order + 1) pi / 4; expanding it leaves the argument x exact.
        double plus = Math.sin(x) + Math.cos(x);
        double minus = Math.sin(x) - Math.cos(x);
        double cos = order == 0 ? plus : minus;
        double sin = order == 0 ? minus : -plus;
        return (firstKind ? even * cos - odd * sin : even * sin + odd * cos) / Math.sqrt(Math.PI * x);
    }
}
