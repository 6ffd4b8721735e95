package org.kemiri.sbc.study;

import org.kemiri.KemiriException;
import org.kemiri.Layout;
import org.kemiri.util.internal.ElementNames;

/** Finds elements by the names that a summary gives them, such as {@code b[2]} or {@code level[north]}. */
final class NamedElements {
    private NamedElements() {}

    static boolean isElement(String name) {
        return name.contains("[");
    }

    /** @param who gave the name, for a message */
    static int column(String who, String name, Layout layout) {
        String variable = ElementNames.variable(name);
        Layout.Entry entry = layout.find(variable)
                .orElseThrow(() -> new KemiriException(who + " names " + variable
                        + ", but a draw holds only "
                        + layout.entries().stream().map(Layout.Entry::name).toList()));
        String wanted = name.replace(" ", "");
        // A label that is a number comes before a position, as it does in a summary.
        for (boolean byLabel : new boolean[] {true, false}) {
            for (int element = 0; element < entry.length(); element++) {
                String own = byLabel ? layout.labelledName(entry, element) : entry.elementName(element);
                if (own.replace(" ", "").equals(wanted)) return entry.offset() + element;
            }
        }
        throw new KemiriException(who + " names " + name + ", but " + variable + " has sizes "
                + entry.sizes()
                + (entry.length() == 0 ? "" : ". Name one element, as in " + layout.labelledName(entry, 0)));
    }
}
