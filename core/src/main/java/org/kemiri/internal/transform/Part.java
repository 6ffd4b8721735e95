package org.kemiri.internal.transform;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.tensor.Tensor;

/** The transform of one vector or matrix. {@link Structure} repeats it along any array axes. */
interface Part {
    /**
     * What a check is about: a variable, and the array indices of this part of it.
     *
     * @param tolerance how far a sum, a norm or a mirrored pair may be from exact
     * @param relative how far a sum may also be, as a share of the sizes of its terms
     */
    record Subject(Builder builder, String name, List<Node> indices, String kind, Node tolerance, double relative) {
        Subject summing(Node magnitude) {
            Node allowed = Node.select(magnitude.isFinite(), tolerance.max(magnitude.times(relative)), tolerance);
            return new Subject(builder, name, indices, kind, allowed, relative);
        }

        void require(Node condition, String reason, Object... arguments) {
            builder.check(Check.REJECT, condition, () -> {
                Elements.name(builder, name, indices);
                builder.text(" is not a valid {}: ", kind);
                builder.text(reason, arguments);
            });
        }

        void requireNear(Node value, Node exact, String what, Object... arguments) {
            Node error = value.minus(exact).abs();
            builder.check(Check.REJECT, error.le(tolerance), () -> {
                Elements.name(builder, name, indices);
                builder.text(" is not a valid {}: ", kind);
                builder.text(what, arguments);
                builder.text(" is {}, but should be {}", value, exact);
                builder.ifThen(error.lt(1e-4), () -> builder.text(". Were the values rounded? Keep 10 digits or more"));
            });
        }
    }

    List<Node> freeSizes(List<Node> sizes);

    /** Writes {@code value}, which starts as zeros, and returns the log Jacobian determinant. */
    Node constrain(Builder builder, Tensor free, Tensor value);

    /** Writes {@code free}. */
    void unconstrain(Builder builder, Tensor value, Tensor free);

    void check(Builder builder, Subject subject, Tensor value);

    /** One fewer, but never negative. */
    static Node shorter(Node size) {
        return size.minus(1).max(0);
    }

    /** The number of elements on and below the diagonal of a square matrix. */
    static Node triangle(Node size) {
        return size.times(size.plus(1)).quotient(Node.of(2));
    }
}
