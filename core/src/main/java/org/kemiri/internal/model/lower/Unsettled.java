package org.kemiri.internal.model.lower;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.model.tree.Constraint;
import org.kemiri.internal.tensor.Tensor;

/**
 * A parameter that gets its value from its density statements.
 *
 * @param given while unconstraining, the value from which to set the coordinates, if {@code isGiven} holds
 */
record Unsettled(
        Constraint.ByLaw constraint,
        Tensor free,
        List<Node> sizes,
        @Nullable Tensor given,
        Node isGiven) {}
