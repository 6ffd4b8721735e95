package org.kemiri.io.internal.csv;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Predicate;
import org.kemiri.Layout;
import org.kemiri.util.internal.ElementNames;

/**
 * The columns that Stan CSV gives to the variables of a draw: {@code theta.2.1} for {@code theta[2,1]}, and {@code
 * t.3:2} for slot 2 of the tuple {@code t[3]}, which a layout holds as element 3 of {@code t.2}. The parts of a complex
 * number lie side by side, as {@code z.3.real} and {@code z.3.imag}.
 */
public final class CsvColumns {
    private final List<String> names = new ArrayList<>();
    private final int[] positions;
    private final Layout layout;

    private CsvColumns(Layout layout, List<Layout.Entry> entries) {
        this.layout = layout;
        int width = 0;
        for (Layout.Entry entry : entries) {
            width += entry.length();
        }
        positions = new int[width];
        addSlots(entries, 0, "", 0, 0, 1);
    }

    public static CsvColumns of(Layout layout) {
        return new CsvColumns(layout, layout.entries());
    }

    public static CsvColumns of(Layout layout, Predicate<Layout.Role> roles) {
        List<Layout.Entry> entries = new ArrayList<>(layout.entries());
        entries.removeIf(entry -> !roles.test(entry.role()));
        return new CsvColumns(layout, entries);
    }

    /** The header: {@code leading}, then these columns. */
    public List<String> after(List<String> leading) {
        List<String> header = new ArrayList<>(leading);
        header.addAll(names);
        return header;
    }

    /** Where each column's value lies in a row. */
    int[] positions() {
        return positions;
    }

    /** From a column's name to that of {@link Layout.Entry#elementName}, but with {@code real} or {@code imag} as an index. */
    public static String printedName(String column) {
        StringBuilder variable = new StringBuilder();
        StringJoiner indices = new StringJoiner(",", "[", "]").setEmptyValue("");
        for (String slot : column.split(":", -1)) {
            String[] parts = slot.split("\\.", -1);
            variable.append(variable.isEmpty() ? "" : ".").append(parts[0]);
            for (int i = 1; i < parts.length; i++) {
                if (isNumber(parts[i]) || ElementNames.COMPLEX_PARTS.contains(parts[i])) {
                    indices.add(parts[i]);
                } else {
                    variable.append('.').append(parts[i]);
                }
            }
        }
        return variable.append(indices).toString();
    }

    /**
     * Adds the variables, or the slots of one tuple, that are named from character {@code from} of their entries. The
     * first {@code axis} indices are fixed, and lead to {@code element}.
     */
    private void addSlots(List<Layout.Entry> entries, int from, String prefix, int axis, int element, int stride) {
        for (int first = 0, end = 0; first < entries.size(); first = end) {
            Layout.Entry entry = entries.get(first);
            String path = nextPath(entry.name(), from);
            while (end < entries.size()
                    && (end == first || entries.get(end).name().startsWith(path + "."))) {
                end++;
            }
            boolean tuple = !path.equals(entry.name());
            int rank = entry.sizes().size();
            boolean complex =
                    !tuple && rank > 0 && layout.labels(path, rank - 1).equals(ElementNames.COMPLEX_PARTS);
            int axisEnd = tuple ? axis + layout.tupleRank(path) : complex ? rank - 1 : rank;
            Layout.Entry own =
                    new Layout.Entry("", entry.role(), false, entry.sizes().subList(axis, axisEnd), 0);
            for (int index = 0, length = own.length(); index < length; index++) {
                String name = prefix + path.substring(from) + dotted(own.elementName(index));
                if (tuple) {
                    addSlots(
                            entries.subList(first, end),
                            path.length() + 1,
                            name + ":",
                            axisEnd,
                            element + index * stride,
                            stride * length);
                } else {
                    for (int part = 0; part < (complex ? 2 : 1); part++) {
                        positions[names.size()] = entry.offset() + element + (index + part * length) * stride;
                        names.add(complex ? name + "." + ElementNames.COMPLEX_PARTS.get(part) : name);
                    }
                }
            }
        }
    }

    /** The name as far as the end of the part that starts at {@code from}, if a slot's number follows. */
    private static String nextPath(String name, int from) {
        int dot = name.indexOf('.', from);
        return dot >= 0 && isNumber(name.substring(dot + 1).replace(".", "")) ? name.substring(0, dot) : name;
    }

    private static String dotted(String indices) {
        return indices.replace('[', '.').replace(',', '.').replace("]", "");
    }

    private static boolean isNumber(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (!Character.isDigit(text.charAt(i))) {
                return false;
            }
        }
        return !text.isEmpty();
    }
}
