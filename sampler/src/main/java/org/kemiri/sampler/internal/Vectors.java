package org.kemiri.sampler.internal;

import java.util.Arrays;
import org.kemiri.internal.simd.Kernels;

/** Arithmetic on whole arrays, in a fixed order so that a seed fixes the draws. */
public final class Vectors {
    private static final int SIMD_FROM = 24;

    private Vectors() {}

    /** Whether scalar code beats SIMD on it. */
    public static boolean isShort(double[] a) {
        return a.length < SIMD_FROM;
    }

    public static double dot(double[] a, double[] b) {
        if (!isShort(a)) {
            return Kernels.dot(a, b, a.length);
        }
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }

    /** {@code a - b}, in a new array. */
    public static double[] difference(double[] a, double[] b) {
        double[] difference = new double[a.length];
        addScaled(difference, a, -1, b);
        return difference;
    }

    public static double norm(double[] a) {
        double squares = dot(a, a);
        return Double.isInfinite(squares) ? Arrays.stream(a).reduce(0, Math::hypot) : Math.sqrt(squares);
    }

    /** {@code sum += factor * term}. */
    public static void addScaled(double[] sum, double factor, double[] term) {
        for (int i = 0; i < sum.length; i++) {
            sum[i] += factor * term[i];
        }
    }

    /** {@code sum = base + factor * term}. */
    public static void addScaled(double[] sum, double[] base, double factor, double[] term) {
        for (int i = 0; i < sum.length; i++) {
            sum[i] = base[i] + factor * term[i];
        }
    }

    public static void scale(double[] a, double factor) {
        for (int i = 0; i < a.length; i++) {
            a[i] *= factor;
        }
    }

    public static boolean isFinite(double[] a) {
        for (double element : a) {
            if (!Double.isFinite(element)) {
                return false;
            }
        }
        return true;
    }

    public static double[] filled(int length, double value) {
        double[] result = new double[length];
        Arrays.fill(result, value);
        return result;
    }

    /** Not {@code new double[rows][columns]}, which is a slow call into the JVM. */
    public static double[][] zeros(int rows, int columns) {
        double[][] matrix = new double[rows][];
        for (int i = 0; i < rows; i++) {
            matrix[i] = new double[columns];
        }
        return matrix;
    }

    public static double[][] copy(double[][] rows) {
        double[][] copy = new double[rows.length][];
        for (int i = 0; i < rows.length; i++) {
            copy[i] = rows[i].clone();
        }
        return copy;
    }

    /** There must be a row. */
    public static double[][] transposed(double[][] rows) {
        double[][] columns = new double[rows[0].length][];
        for (int j = 0; j < columns.length; j++) {
            columns[j] = column(rows, j);
        }
        return columns;
    }

    public static double[] column(double[][] rows, int index) {
        double[] column = new double[rows.length];
        for (int i = 0; i < column.length; i++) {
            column[i] = rows[i][index];
        }
        return column;
    }

    public static double mean(double[] values, int from, int to) {
        double sum = 0;
        for (int i = from; i < to; i++) {
            sum += values[i];
        }
        return sum / (to - from);
    }

    /** NaN if any value is. */
    public static double logMeanExp(double[] values) {
        double largest = Double.NEGATIVE_INFINITY;
        for (double value : values) {
            largest = Math.max(largest, value);
        }
        double sum = 0;
        for (double value : values) {
            sum += Math.exp(value - largest);
        }
        return Double.isFinite(largest) ? largest + Math.log(sum / values.length) : largest;
    }

    /** The sum of the logarithms of positive numbers, with few calls of the logarithm. */
    public static double logProduct(double[] factors) {
        double sum = 0, product = 1;
        for (double factor : factors) {
            double next = product * factor;
            if (next > 1e-200 && next < 1e200) {
                product = next;
            } else {
                sum += Math.log(product) + Math.log(factor);
                product = 1;
            }
        }
        return sum + Math.log(product);
    }

    /** The unbiased sample variance. */
    public static double variance(double[] values, int from, int to) {
        double mean = mean(values, from, to);
        double sum = 0;
        for (int i = from; i < to; i++) {
            sum += (values[i] - mean) * (values[i] - mean);
        }
        return sum / (to - from - 1);
    }
}
