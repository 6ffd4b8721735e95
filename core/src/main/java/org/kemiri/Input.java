package org.kemiri;

import java.util.List;

/**
 * A declared data variable.
 *
 * @param sizes the size along each axis as the model spells it, such as {@code N} or {@code K + 1}
 */
public record Input(String name, boolean integer, List<String> sizes) {
    public Input {
        sizes = List.copyOf(sizes);
    }

    public int rank() {
        return sizes.size();
    }
}
