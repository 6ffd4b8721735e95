package org.kemiri.util.internal;

/** The printed names of elements, such as {@code theta[2,1]} and {@code effect[paris]}. */
public final class ElementNames {
    private ElementNames() {}

    /** The name without its indices. */
    public static String variable(String element) {
        int bracket = element.indexOf('[');
        return bracket < 0 ? element : element.substring(0, bracket);
    }
}
