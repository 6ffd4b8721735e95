package org.kemiri.internal.predict;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.Layout;
import org.kemiri.NdArray;
import org.kemiri.internal.fitted.Predictor;

/** Picks columns out of draws. The arrays are shared, never copied. */
public final class DrawColumns {
    /** The column of an element that the fit had not. */
    public static final double[] UNKNOWN = {Double.NaN};

    private DrawColumns() {}

    /** Null if the draws have no such variable. */
    public static @Nullable List<double[]> of(Predictor.Columns draws, String name) {
        return draws.layout()
                .find(name)
                .map(entry -> Arrays.asList(draws.arrays()).subList(entry.offset(), entry.offset() + entry.length()))
                .orElse(null);
    }

    /** For each dimension and each of its positions, {@code origins} has the one to take, or -1. */
    public static List<double[]> select(Predictor.Columns draws, Layout.Entry entry, List<int[]> origins) {
        int[] elements = {0};
        int stride = 1;
        for (int axis = 0; axis < origins.size(); axis++) {
            int[] along = origins.get(axis);
            int[] longer = new int[Math.multiplyExact(elements.length, along.length)];
            for (int i = 0; i < longer.length; i++) {
                int inner = elements[i % elements.length];
                int position = along[i / elements.length];
                longer[i] = inner < 0 || position < 0 ? -1 : inner + position * stride;
            }
            elements = longer;
            stride *= entry.sizes().get(axis);
        }
        List<double[]> columns = new ArrayList<>(elements.length);
        for (int element : elements) {
            columns.add(element < 0 ? UNKNOWN : draws.arrays()[entry.offset() + element]);
        }
        return columns;
    }

    /** The same columns, but with the value that data gives an element wherever it gives one. */
    public static List<double[]> pinned(List<double[]> columns, @Nullable NdArray data) {
        List<double[]> pinned = new ArrayList<>(columns);
        for (int i = 0; data != null && i < data.length(); i++) {
            if (!Double.isNaN(data.get(i))) {
                pinned.set(i, new double[] {data.get(i)});
            }
        }
        return pinned;
    }

    /** Some variables, each from the first of the results that has it. One that {@code roles} lacks is generated. */
    public static Predictor.Columns pick(List<Predictor.Columns> results, Collection<String> names, Layout roles) {
        Layout.Builder layout = new Layout.Builder();
        List<double[]> arrays = new ArrayList<>();
        for (String name : names) {
            for (Predictor.Columns result : results) {
                List<double[]> columns = of(result, name);
                if (columns != null) {
                    Layout.Role role = roles.find(name).map(Layout.Entry::role).orElse(Layout.Role.GENERATED);
                    DrawRunner.copy(result.layout(), result.layout().find(name).orElseThrow(), role, layout);
                    arrays.addAll(columns);
                    break;
                }
            }
        }
        return new Predictor.Columns(layout.build(), results.get(0).draws(), arrays.toArray(new double[0][]));
    }
}
