package org.kemiri.internal.simd;

/** a b + c, rounded once if the processor can do that, since {@link Math#fma} otherwise works in BigDecimal. */
final class MultiplyAdd {
    /**
     * The instruction passes on the bits of a NaN, where the JDK's substitute gives the standard one. Asking the JVM for
     * its option would load the management classes at every start.
     */
    static final boolean IS_FUSED =
            Double.doubleToRawLongBits(Math.fma(Double.longBitsToDouble(0x7ff8_0000_0000_0001L), 1, 1))
                    != Double.doubleToRawLongBits(Double.NaN);

    private MultiplyAdd() {}

    static double of(double a, double b, double c) {
        return IS_FUSED ? Math.fma(a, b, c) : a * b + c;
    }
}
