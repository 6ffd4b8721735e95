package org.kemiri.sbc.internal.run;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kemiri.NdArray;

/** The arrays that differ from a given one only by rounding, one towards each kind of constraint. */
final class RoundedCopies {
    /** Files often hold six digits. */
    private static final double RELATIVE = 1e-5;

    /** What is left when numbers of the variable's usual size cancel. */
    private static final double CANCELLED = 1e-12;

    private final NdArray array;
    private final double usualSize;

    /** The size of the last axis, along which a constrained vector lies, and the distance between its elements. */
    private final int length;

    private final int stride;

    private RoundedCopies(NdArray array, double usualSize) {
        this.array = array;
        this.usualSize = usualSize;
        length = array.sizes().isEmpty() ? 1 : array.sizes().get(array.sizes().size() - 1);
        stride = array.length() / length;
    }

    static Stream<NdArray> neighbours(NdArray array, double usualSize) {
        return array.length() == 0 ? Stream.empty() : new RoundedCopies(array, usualSize).neighbours();
    }

    private Stream<NdArray> neighbours() {
        double mean = Arrays.stream(array.toDoubles()).average().orElseThrow();
        double[] sums = alongVectors(array::get);
        double[] squares = alongVectors(i -> array.get(i) * array.get(i));
        return Stream.<IntToDoubleFunction>of(
                        i -> Double.POSITIVE_INFINITY,
                        i -> Double.NEGATIVE_INFINITY,
                        i -> mean,
                        i -> Math.abs(array.get(i)) / sums[i % stride],
                        i -> array.get(i) - sums[i % stride] / length,
                        i -> array.get(i) / Math.sqrt(squares[i % stride]),
                        i -> array.get(i) + slack(i) * (i / stride + 1) / length,
                        this::positiveDefinite)
                .map(this::towards);
    }

    private double[] alongVectors(IntToDoubleFunction term) {
        double[] sums = new double[stride];
        for (int i = 0; i < array.length(); i++) sums[i % stride] += term.applyAsDouble(i);
        return sums;
    }

    /** Makes square matrices symmetric, and shrinks them off the diagonal. */
    private double positiveDefinite(int i) {
        List<Integer> sizes = array.sizes();
        if (sizes.size() < 2 || sizes.get(sizes.size() - 2) != length) return array.get(i);
        int matrices = stride / length;
        int mirror = i % matrices + i / stride * matrices + i % stride / matrices * stride;
        return mirror == i ? array.get(i) : (array.get(i) + array.get(mirror)) / 2 * (1 - RELATIVE / 2);
    }

    private NdArray towards(IntToDoubleFunction goal) {
        double[] moved = IntStream.range(0, array.length())
                .mapToDouble(i ->
                        Math.max(array.get(i) - slack(i), Math.min(array.get(i) + slack(i), goal.applyAsDouble(i))))
                .toArray();
        return NdArray.of(array.sizes(), moved, false);
    }

    private double slack(int i) {
        return RELATIVE * Math.abs(array.get(i)) + CANCELLED * usualSize;
    }
}
