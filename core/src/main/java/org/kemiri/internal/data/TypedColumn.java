package org.kemiri.internal.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kemiri.NdArray;

/**
 * Gathers a column of Java objects. Numbers and booleans are numbers. If there is anything else, all are text, which
 * {@link Cells} judges once the variable is known.
 */
final class TypedColumn {
    private double[] numbers = new double[16];
    private int count;

    /** Empty until a cell is no number. */
    private final List<@Nullable String> text = new ArrayList<>();

    /** A driver makes a new string for each cell, and keys repeat. */
    private final Map<String, String> distinct = new HashMap<>();

    private final List<String> constants = new ArrayList<>();

    void add(@Nullable Object cell) {
        numbers = count < numbers.length ? numbers : Arrays.copyOf(numbers, 2 * count);
        if (cell == null || cell instanceof Number || cell instanceof Boolean) {
            numbers[count] = number(cell);
        } else {
            spellNumbers();
            text.add(distinct.computeIfAbsent(cell.toString(), same -> same));
            if (cell instanceof Enum<?> constant && constants.isEmpty()) {
                for (Enum<?> each : constant.getDeclaringClass().getEnumConstants()) {
                    constants.add(each.toString());
                }
            }
        }
        count++;
    }

    NdArray build() {
        if (text.isEmpty()) {
            return NdArray.of(Arrays.copyOf(numbers, count));
        }
        spellNumbers();
        NdArray labelled = NdArray.ofLabels(text.toArray(new String[0]));
        return labelled.withLabels(labelled.labels(), constants);
    }

    private void spellNumbers() {
        for (int row = text.size(); row < count; row++) {
            double number = numbers[row];
            text.add(
                    Double.isNaN(number)
                            ? null
                            : number == (long) number ? Long.toString((long) number) : Double.toString(number));
        }
    }

    /** A float is taken as it prints, as it would be from a file. */
    private static double number(@Nullable Object cell) {
        if (cell instanceof Boolean flag) {
            return flag ? 1 : 0;
        } else if (cell instanceof Float) {
            return Double.parseDouble(cell.toString());
        }
        return cell instanceof Number number ? number.doubleValue() : Double.NaN;
    }
}
