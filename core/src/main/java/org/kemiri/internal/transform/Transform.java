package org.kemiri.internal.transform;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.tensor.Tensor;

/**
 * A constraint, with the map from free coordinates onto the values that meet it. A tensor may have array axes in front
 * of those that the constraint is about, and its coordinates then have the same ones.
 */
public sealed interface Transform permits Bounds, OffsetMultiplier, Structure {
    /** The sizes of the coordinates of a value with these sizes. */
    default List<Node> freeSizes(List<Node> sizes) {
        return sizes;
    }

    /** Ends the run if no value of these sizes can meet the constraint. */
    default void checkSizes(Builder builder, String name, List<Node> sizes) {}

    /**
     * The value at the coordinates {@code free}, cheap to read repeatedly.
     *
     * @param jacobian whether to add the log Jacobian determinant to {@link Variable#TARGET}
     */
    Tensor constrain(Builder builder, Tensor free, List<Node> sizes, boolean jacobian);

    /** The coordinates of a value that has passed {@link #check}. */
    Tensor unconstrain(Builder builder, Tensor value);

    /** Rejects a value that breaks the constraint, naming the element. */
    void check(Builder builder, String name, Tensor value);

    /** Like {@link #check}, but allows for values that were written with six digits. Unconstraining mends those. */
    default void checkRounded(Builder builder, String name, Tensor value) {
        check(builder, name, value);
    }
}
