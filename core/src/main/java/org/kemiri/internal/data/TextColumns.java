package org.kemiri.internal.data;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.kemiri.DataException;
import org.kemiri.Input;
import org.kemiri.NdArray;

/** Has {@link Cells} judge columns that are already held as labels, each distinct text once. */
public final class TextColumns {
    private final Cells cells;
    private final IntFunction<String> rowNames;

    /** @param columns all that will be read */
    TextColumns(Collection<NdArray> columns, IntFunction<String> rowNames) {
        this.rowNames = rowNames;
        List<List<String>> text = new ArrayList<>();
        for (NdArray column : columns) {
            text.add(trimmed(column));
        }
        cells = new Cells(text, false, Double::parseDouble);
    }

    /**
     * @param known labels that a fit has, and that therefore stand however they look
     * @throws DataException at the first cell that cannot be read
     */
    NdArray read(String name, NdArray column, Input input, List<String> known) {
        if (column.labels().isEmpty() || !column.order().isEmpty()) {
            return column;
        }
        Set<String> knownSet = new HashSet<>();
        Cells.Column distinct =
                new Cells.Column(trimmed(column), label -> rowNames.apply(firstRow(column, label)), true, label -> {
                    knownSet.addAll(knownSet.isEmpty() ? known : List.of());
                    return knownSet.contains(label);
                });
        Cells.Faults faults = refusal(name, column, rowNames);
        NdArray meanings = cells.read(distinct, input, faults);
        checkNew(distinct.cells(), known, faults);
        return expand(meanings, column);
    }

    /** A slip of the hand must not turn a fitted group into a new one. */
    public static void checkNew(List<String> labels, List<String> known, Cells.Faults faults) {
        int[] places = known.isEmpty() ? new int[0] : Labels.find(labels, known);
        Map<String, Integer> unknown = new HashMap<>();
        for (int label = 0; label < places.length; label++) {
            if (places[label] < 0 && !Cells.isMissing(labels.get(label))) {
                unknown.put(Labels.rough(labels.get(label)), label);
            }
        }
        for (String fitted : unknown.isEmpty() ? List.<String>of() : known) {
            Integer label = unknown.get(Labels.rough(fitted));
            if (label != null) {
                faults.report(
                        label,
                        "is nearly the fit's '" + fitted + "'. Spell one group one way, and two groups further apart");
            }
        }
    }

    /**
     * Labels or integer keys as positions in the order that the user gave.
     *
     * @throws DataException at the first that is not in it
     */
    public static NdArray inOrder(String name, NdArray column, List<String> order, IntFunction<String> rowNames) {
        if (column.sizes().size() != 1) {
            throw new DataException("an order is for a vector of labels, but " + name + " has sizes " + column.sizes());
        }
        NdArray text = column.labels().isEmpty() ? Keys.asLabels(name, column) : Positions.compact(column);
        return expand(Cells.inOrder(trimmed(text), order, refusal(name, text, rowNames)), text);
    }

    private static Cells.Faults refusal(String name, NdArray text, IntFunction<String> rowNames) {
        return (label, fault) -> {
            throw new DataException(name + " in " + rowNames.apply(firstRow(text, label)) + ": '"
                    + Labels.abridge(List.of(text.labels().get(label))) + "' " + fault);
        };
    }

    /** For each row, the meaning of its label. */
    private static NdArray expand(NdArray meanings, NdArray text) {
        int[] labels = new int[text.length()];
        for (int row = 0; row < labels.length; row++) {
            labels[row] = Double.isNaN(text.get(row)) ? -1 : (int) text.get(row) - 1;
        }
        return Positions.select(meanings, 0, labels);
    }

    private static List<String> trimmed(NdArray column) {
        List<String> trimmed = new ArrayList<>(column.labels());
        trimmed.replaceAll(Cells::trim);
        return trimmed;
    }

    private static int firstRow(NdArray text, int label) {
        int row = 0;
        while (row < text.length() - 1 && text.get(row) != label + 1) {
            row++;
        }
        return row;
    }
}
