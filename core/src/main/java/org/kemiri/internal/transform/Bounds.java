package org.kemiri.internal.transform;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Tensor;

/** Inclusive bounds, each a scalar or of the value's own sizes. An infinite bound counts as absent. */
public record Bounds(@Nullable Tensor lower, @Nullable Tensor upper) implements Transform {
    /** The bounds of one element. With constant bounds, all but one of the four cases fold away. */
    public record Interval(Node lower, Node upper) {
        public Node constrain(Builder builder, Node free, boolean jacobian) {
            Node width = upper.minus(lower);
            builder.require(
                    hasLower().and(hasUpper()).not().or(lower.lt(upper)),
                    "the lower bound {} must be below the upper bound {}",
                    lower,
                    upper);
            // Measured from the nearer bound, so that a value close to it keeps its digits.
            Node positive = free.gt(0);
            Node inward = Node.select(positive, free.negate(), free);
            Node odds = inward.exp();
            Node gap = width.times(odds.div(odds.plus(1)));
            if (jacobian) {
                Node between = width.log().plus(inward).minus(odds.log1p().times(2));
                builder.add(Variable.TARGET, byCase(between, free, free, Node.of(0.0)));
            }
            Node between = Node.select(positive, upper.minus(gap), lower.plus(gap));
            return byCase(between, lower.plus(free.exp()), upper.minus(free.exp()), free);
        }

        public Node unconstrain(Node value) {
            Node above = value.minus(lower).log();
            Node below = upper.minus(value).log();
            return byCase(above.minus(below), above, below, value);
        }

        private Node byCase(Node both, Node onlyLower, Node onlyUpper, Node neither) {
            return Node.select(
                    hasLower(), Node.select(hasUpper(), both, onlyLower), Node.select(hasUpper(), onlyUpper, neither));
        }

        private Node hasLower() {
            return lower.ne(Double.NEGATIVE_INFINITY);
        }

        private Node hasUpper() {
            return upper.ne(Double.POSITIVE_INFINITY);
        }
    }

    @Override
    public Tensor constrain(Builder builder, Tensor free, List<Node> sizes, boolean jacobian) {
        return Elements.compute(
                builder, sizes, at -> interval(builder, at).constrain(builder, free.at(builder, at), jacobian));
    }

    @Override
    public Tensor unconstrain(Builder builder, Tensor value) {
        return Elements.compute(
                builder, value.sizes(), at -> interval(builder, at).unconstrain(value.at(builder, at)));
    }

    @Override
    public void check(Builder builder, String name, Tensor value) {
        Tensor.forEachIndex(builder, value.sizes(), at -> {
            Node x = value.at(builder, at);
            if (lower != null) {
                Node least = lower.at(builder, at);
                Elements.require(builder, x.ge(least), name, at, " is {}, but must be at least {}", x, least);
            }
            if (upper != null) {
                Node most = upper.at(builder, at);
                Elements.require(builder, x.le(most), name, at, " is {}, but must be at most {}", x, most);
            }
        });
    }

    private Interval interval(Builder builder, List<Node> at) {
        return new Interval(
                lower == null
                        ? Node.of(Double.NEGATIVE_INFINITY)
                        : lower.at(builder, at).toReal(),
                upper == null
                        ? Node.of(Double.POSITIVE_INFINITY)
                        : upper.at(builder, at).toReal());
    }
}
