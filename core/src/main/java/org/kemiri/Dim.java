package org.kemiri;

import org.kemiri.internal.spi.Language.Grouping;
import org.kemiri.internal.spi.Language.Size;

/** A named size, such as the number of rows or of groups. Binding infers it from the data where it can. Immutable. */
public final class Dim {
    final Size axis;

    Dim(Size axis) {
        this.axis = axis;
    }

    Grouping grouping() {
        return new Grouping(axis, null);
    }

    public String name() {
        return axis.name();
    }

    @Override
    public String toString() {
        return name();
    }
}
