package org.kemiri.internal.simd;

import org.kemiri.internal.ir.Scalars;
import org.kemiri.internal.math.Elementary;

/**
 * The plain kernels that reduce a block. Element i goes to lane i mod 8, and the lanes are joined pairwise. A fused loop
 * fills the same lanes, so the two agree bit for bit.
 */
public final class BlockReductions {
    /** The logarithm of a product that is nearer to 1 would lose digits. */
    private static final double LEAST_PRODUCT = 3;

    private BlockReductions() {}

    /** Joins eight lanes of sums. */
    public static double total(double[] lanes, int at) {
        return ((lanes[at] + lanes[at + 1]) + (lanes[at + 2] + lanes[at + 3]))
                + ((lanes[at + 4] + lanes[at + 5]) + (lanes[at + 6] + lanes[at + 7]));
    }

    public static double sum(double[] x, int n) {
        return sumOfFourLanes(x, 0, n) + sumOfFourLanes(x, 4, n);
    }

    private static double sumOfFourLanes(double[] x, int first, int n) {
        double a = 0, b = 0, c = 0, d = 0;
        int i = first;
        for (; i < n - 3; i += 8) {
            a += x[i];
            b += x[i + 1];
            c += x[i + 2];
            d += x[i + 3];
        }
        return ((a + at(x, i, n)) + (b + at(x, i + 1, n))) + ((c + at(x, i + 2, n)) + d);
    }

    /** The sum of max(x, 0). */
    public static double sumPositive(double[] x, int n) {
        return positiveOfFourLanes(x, 0, n) + positiveOfFourLanes(x, 4, n);
    }

    private static double positiveOfFourLanes(double[] x, int first, int n) {
        double a = 0, b = 0, c = 0, d = 0;
        int i = first;
        for (; i < n - 3; i += 8) {
            a += Math.max(x[i], 0);
            b += Math.max(x[i + 1], 0);
            c += Math.max(x[i + 2], 0);
            d += Math.max(x[i + 3], 0);
        }
        return ((a + Math.max(at(x, i, n), 0)) + (b + Math.max(at(x, i + 1, n), 0)))
                + ((c + Math.max(at(x, i + 2, n), 0)) + d);
    }

    public static double dot(double[] x, double[] y, int n) {
        return dotOfFourLanes(x, 0, y, 0, n) + dotOfFourLanes(x, 4, y, 4, n - 4);
    }

    private static double dotOfFourLanes(double[] x, int xAt, double[] y, int yAt, int n) {
        double a = 0, b = 0, c = 0, d = 0;
        int i = 0;
        for (; i < n - 3; i += 8) {
            a += x[xAt + i] * y[yAt + i];
            b += x[xAt + i + 1] * y[yAt + i + 1];
            c += x[xAt + i + 2] * y[yAt + i + 2];
            d += x[xAt + i + 3] * y[yAt + i + 3];
        }
        a += i < n ? x[xAt + i] * y[yAt + i] : 0;
        b += i + 1 < n ? x[xAt + i + 1] * y[yAt + i + 1] : 0;
        c += i + 2 < n ? x[xAt + i + 2] * y[yAt + i + 2] : 0;
        return (a + b) + (c + d);
    }

    /** Fills three times eight lanes with the products of x and three others. Loads are what limits a product. */
    public static void threeDots(double[] lanes, double[] x, double[] a, double[] b, double[] c, int at, int n) {
        for (int lane = 0; lane < 8; lane++) {
            double p = 0, q = 0, r = 0;
            for (int i = lane; i < n; i += 8) {
                p += x[i] * a[i];
                q += x[i] * b[i];
                r += x[i] * c[i];
            }
            lanes[at + lane] = p;
            lanes[at + lane + 8] = q;
            lanes[at + lane + 16] = r;
        }
    }

    /** Fills eight lanes with the product of 1 + x, less 1, for x that are not negative. */
    public static void compound(double[] lanes, double[] x, int at, int n) {
        for (int first = 0; first < 8; first += 4) {
            double a = 0, b = 0, c = 0, d = 0;
            int i = first;
            for (; i < n - 3; i += 8) {
                a = both(a, x[i]);
                b = both(b, x[i + 1]);
                c = both(c, x[i + 2]);
                d = both(d, x[i + 3]);
            }
            lanes[at + first] = i < n ? both(a, x[i]) : a;
            lanes[at + first + 1] = i + 1 < n ? both(b, x[i + 1]) : b;
            lanes[at + first + 2] = i + 2 < n ? both(c, x[i + 2]) : c;
            lanes[at + first + 3] = d;
        }
    }

    /** (1 + a)(1 + b) - 1, which keeps the digits of small a and b. */
    private static double both(double a, double b) {
        return a * (b + 1) + b;
    }

    /** The sum of log(1 + x), from the lanes that {@link #compound} fills. */
    public static double totalLog1p(double[] lanes, double[] x, int at, int n) {
        double product = productOfFour(lanes, at) * productOfFour(lanes, at + 4);
        return product >= LEAST_PRODUCT && product <= Double.MAX_VALUE
                ? Math.log(product)
                : carefulLog1p(lanes, x, at, n);
    }

    private static double productOfFour(double[] lanes, int at) {
        return ((lanes[at] + 1) * (lanes[at + 1] + 1)) * ((lanes[at + 2] + 1) * (lanes[at + 3] + 1));
    }

    /** For a product that has lost the digits of small terms, or has overflowed. */
    private static double carefulLog1p(double[] lanes, double[] x, int at, int n) {
        double sum = sumLog1pInRuns(lanes, at, at + 8);
        return sum <= Double.MAX_VALUE ? sum : sumLog1pInRuns(x, 0, n);
    }

    /** The sum of log(1 + exp(x)), from lanes that have compounded the {@linkplain Scalars#odds odds}. */
    public static double totalLog1pExp(double[] lanes, double[] odds, double[] x, int at, int n) {
        double sum = totalLog1p(lanes, odds, at, n);
        return sum < Scalars.LARGEST_LOG_ODDS - 1 ? sum : sum + excessLogOdds(x, n);
    }

    private static double excessLogOdds(double[] x, int n) {
        double excess = 0;
        for (int i = 0; i < n; i++) {
            if (x[i] > Scalars.LARGEST_LOG_ODDS) {
                excess += x[i] - Scalars.LARGEST_LOG_ODDS;
            }
        }
        return excess;
    }

    /** Takes a logarithm whenever the product would overflow. */
    private static double sumLog1pInRuns(double[] x, int from, int to) {
        double sum = 0;
        double run = 0;
        for (int i = from; i < to; i++) {
            double longer = both(run, x[i]);
            if (longer <= Double.MAX_VALUE) {
                run = longer;
            } else {
                sum += Elementary.log1p(run);
                run = x[i];
            }
        }
        return sum + Elementary.log1p(run);
    }

    /** 0 if every element lies between the bounds, which are included, and else NaN. */
    public static double outside(double[] x, double low, double high, int n) {
        // A finite sum has only finite terms, and costs less than comparing them.
        if (low <= -Double.MAX_VALUE && high >= Double.MAX_VALUE && Double.isFinite(sum(x, n))) {
            return 0;
        }
        for (int i = 0; i < n; i++) {
            if (!(x[i] >= low && x[i] <= high)) {
                return Double.NaN;
            }
        }
        return 0;
    }

    private static double at(double[] x, int i, int n) {
        return i < n ? x[i] : 0;
    }
}
