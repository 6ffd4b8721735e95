package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.List;
import org.kemiri.internal.ir.Node;

/** A position on some named axes. */
record At(List<Axis> axes, List<Node> indices) {
    static final At NOWHERE = new At(List.of(), List.of());

    At with(Axis axis, Node index) {
        List<Axis> moreAxes = new ArrayList<>(axes);
        List<Node> moreIndices = new ArrayList<>(indices);
        moreAxes.add(axis);
        moreIndices.add(index);
        return new At(moreAxes, moreIndices);
    }

    /** The indices into something that lies along {@code own}, which is repeated along the other axes. */
    List<Node> indicesFor(List<Axis> own) {
        if (own.equals(axes)) {
            return indices;
        }
        List<Node> picked = new ArrayList<>(own.size());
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
