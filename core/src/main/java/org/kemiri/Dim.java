package org.kemiri;

import org.kemiri.internal.dsl.Axis;

/** A named size, such as the number of rows or of groups. Binding infers it from the data where it can. Immutable. */
public final class Dim {
    final Axis axis;

    Dim(Axis axis) {
        this.axis = axis;
    }

    public String name() {
        return axis.name();
    }

    @Override
    public String toString() {
        return name();
    }
}
