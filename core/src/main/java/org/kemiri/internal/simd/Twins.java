package org.kemiri.internal.simd;

/**
 * The shared kernels that have a plain form and one that uses the Vector API. Each works on the first {@code n} elements,
 * and an output is never also an input. They use only exactly rounded operations and sum in a fixed order, so the forms
 * agree bit for bit at any vector width.
 */
interface Twins {
    /** The lanes of a vector, or 0 if the Vector API is not used or would be slow. */
    int width();

    /**
     * exp(x), which is right only within {@link Transcendentals#EXP_RANGE}. It may run on into the padding.
     *
     * @return true only if every x is within that range
     */
    boolean exp(double[] out, double[] x, int n);

    /**
     * log(x + shift) for a shift of 0 or 1, which is right only where the {@code exponent} that it also writes is within
     * {@link Transcendentals#LOG_RANGE}. It may run on into the padding.
     *
     * @return true only if every exponent is within that range
     */
    boolean log(double[] out, double[] exponent, double[] x, double shift, int n);

    void addInto(double[] to, double[] x, int start, int n);

    /** For an {@code n} of at least 8, in the order of {@link BlockReductions}, with what is left over in the last lanes. */
    double dot(double[] x, int xAt, double[] y, int yAt, int n);
}
