package org.kemiri.internal.data;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.kemiri.NdArray;

/**
 * What a table holds, before a program says what its columns mean.
 *
 * @param repeated the names that several columns have, with different cells
 * @param matrices the columns of each matrix for which the user listed them
 * @param orders the labels of each column for which the user gave them in order
 */
public record Sheet(
        Map<String, NdArray> columns,
        Set<String> repeated,
        Map<String, List<String>> matrices,
        Map<String, List<String>> orders,
        IntFunction<String> rowNames) {
    public int rows() {
        return columns.isEmpty() ? 0 : columns.values().iterator().next().length();
    }
}
