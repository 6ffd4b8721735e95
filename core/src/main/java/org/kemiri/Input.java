package org.kemiri;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A declared data variable.
 *
 * @param sizes the size along each axis as the model spells it, such as {@code N} or {@code K + 1}
 * @param range for integers that run from 1 to a size, that size as the model spells it
 * @param allowsMissing whether the model accepts missing elements
 */
public record Input(
        String name,
        boolean integer,
        List<String> sizes,
        @Nullable String range,
        boolean allowsMissing) {
    public Input {
        sizes = List.copyOf(sizes);
    }

    public Input(String name, boolean integer, List<String> sizes) {
        this(name, integer, sizes, null, false);
    }

    /** The number of axes: 0 for a scalar. */
    public int rank() {
        return sizes.size();
    }
}
