package org.kemiri.internal.simd;

/**
 * The loops that C2 cannot vectorise by itself, in two forms. Each works on the first {@code n} elements and may run on
 * into the padding; an output is never also an input, and a mask holds 0 or 1. They use only exactly rounded operations
 * and sum in a fixed order (four accumulators of eight lanes), so the forms agree bit for bit at any vector width.
 */
interface Twins {
    default boolean suitsProcessor() {
        return true;
    }

    /** exp(x) over the power of two that is nearest to it. */
    void expOfRemainder(double[] out, double[] x, int n);

    /** Multiplies by the power of two that is nearest to exp(x), if that stays in the normal range. */
    void timesPowerOfTwo(double[] out, double[] x, int n);

    /**
     * Writes x + shift as a mantissa in [sqrt(1/2), sqrt(2)) times 2 to an exponent. Unless it is positive and normal,
     * the exponent's size exceeds 1020.
     */
    void split(double[] mantissa, double[] exponent, double[] x, double shift, int n);

    /** In place, the logarithms of mantissas from {@link #split}. */
    void logOfMantissa(double[] out, int n);

    /** The logistic function of x, from {@code small = exp(-|x|)}. */
    void logistic(double[] out, double[] x, double[] small, int n);

    void less(double[] out, double[] a, double[] b, int n);

    void lessOrEqual(double[] out, double[] a, double[] b, int n);

    void equal(double[] out, double[] a, double[] b, int n);

    void select(double[] out, double[] mask, double[] ifTrue, double[] ifFalse, int n);

    void scale(double[] out, double[] factor, double[] x, int n);

    void addInto(double[] to, double[] x, int start, int n);

    /** 1 if every element lies between the bounds, which are included. */
    int within(double[] x, double low, double high, int n);

    double sum(double[] x, int n);

    /** The sum of max(x, 0), where the order may differ from {@link #sum}: one accumulator of eight lanes. */
    double sumPositive(double[] x, int n);

    /** The products of x with three others, each in one accumulator of eight lanes. Loads are what limits a product. */
    void threeDots(double[] out, double[] x, double[] a, double[] b, double[] c, int n);

    double dot(double[] x, int xAt, double[] y, int yAt, int n);

    /** The sum of log(1 + x) for x that are not negative, as the log of a product. */
    double sumLog1p(double[] x, int n);
}
