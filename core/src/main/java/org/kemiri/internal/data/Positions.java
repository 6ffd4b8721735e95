package org.kemiri.internal.data;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.kemiri.NdArray;

/** Rearranges arrays along an axis. */
public final class Positions {
    private Positions() {}

    /** For each position of the result, the position of {@code value} that it takes; a negative one gives NaN. */
    public static NdArray select(NdArray value, int axis, int[] positions) {
        List<Integer> sizes = new ArrayList<>(value.sizes());
        int old = sizes.set(axis, positions.length);
        int inner = product(sizes.subList(0, axis));
        int outer = product(sizes.subList(axis + 1, sizes.size()));
        double[] elements = new double[inner * positions.length * outer];
        int next = 0;
        for (int block = 0; block < outer; block++) {
            for (int position : positions) {
                for (int i = 0; i < inner; i++) {
                    elements[next++] = position < 0 ? Double.NaN : value.get((block * old + position) * inner + i);
                }
            }
        }
        return NdArray.of(sizes, elements, value.isInteger()).withLabels(value.labels(), value.order());
    }

    /** The same values, with only the labels that they use. */
    public static NdArray compact(NdArray value) {
        List<String> used = new ArrayList<>();
        if (!value.labels().isEmpty()) {
            Keys.used(value, value.labels().size()).stream()
                    .forEach(position -> used.add(value.labels().get(position - 1)));
        }
        return used.size() == value.labels().size()
                ? value
                : Indices.recode(value, used).withLabels(used, value.order());
    }

    /** {@code value}, with each missing element taken from {@code fallback}. Both hold labels, or neither does. */
    public static NdArray fillGaps(NdArray value, NdArray fallback) {
        Set<String> labels = new LinkedHashSet<>(value.labels());
        labels.addAll(fallback.labels());
        NdArray other = fallback.labels().isEmpty() ? fallback : Indices.recode(fallback, List.copyOf(labels));
        double[] elements = value.toDoubles();
        for (int i = 0; i < elements.length; i++) {
            elements[i] = Double.isNaN(elements[i]) ? other.get(i) : elements[i];
        }
        return NdArray.of(value.sizes(), elements, value.isInteger()).withLabels(List.copyOf(labels));
    }

    public static int product(List<Integer> sizes) {
        int product = 1;
        for (int size : sizes) {
            product = Math.multiplyExact(product, size);
        }
        return product;
    }
}
