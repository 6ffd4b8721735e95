package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.List;

/** A position on some named axes. */
record At<T>(List<Axis> axes, List<T> indices) {
    /** The indices into something that lies along {@code own}, which is repeated along the other axes. */
    List<T> indicesFor(List<Axis> own) {
        if (own.equals(axes)) {
            return indices;
        }
        List<T> picked = new ArrayList<>(own.size());
        for (Axis axis : own) {
            picked.add(indices.get(axes.indexOf(axis)));
        }
        return picked;
    }

    /** Whether something along {@code own} can be repeated to fill {@code axes} in only one way. */
    static boolean fits(List<Axis> own, List<Axis> axes) {
        for (Axis axis : own) {
            if (!axes.contains(axis) || axes.indexOf(axis) != axes.lastIndexOf(axis)) {
                return own.equals(axes);
            }
        }
        return own.size() < 2 || !own.get(0).equals(own.get(1));
    }
}
