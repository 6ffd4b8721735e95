package org.kemiri.util.internal;

import java.util.List;

/** The printed names of elements, such as {@code theta[2,1]} and {@code effect[paris]}. */
public final class ElementNames {
    /** The labels of the last axis of a complex variable. */
    public static final List<String> COMPLEX_PARTS = List.of("real", "imag");

    private ElementNames() {}

    /** {@code z[3,2]} for {@code z[3,imag]}; any other name as it is. */
    public static String numbered(String element) {
        return element.replace("real]", "1]").replace("imag]", "2]");
    }

    /** The name without its indices. */
    public static String variable(String element) {
        int bracket = element.indexOf('[');
        return bracket < 0 ? element : element.substring(0, bracket);
    }
}
