package org.kemiri.internal.dist.multivariate;

import java.util.List;
import java.util.function.UnaryOperator;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.tensor.Reductions;
import org.kemiri.internal.tensor.Sizes;
import org.kemiri.internal.tensor.Tensor;
import org.kemiri.internal.transform.Elements;
import org.kemiri.internal.transform.Structure;

/** Checks the arguments of one call. A check of a container returns it in memory, ready to be read again. */
record Arguments(Builder builder, String name) {
    Tensor finite(String what, Tensor values) {
        return each(what, values, "finite", Node::isFinite);
    }

    /** Of a vector, or of each row. Minus infinity marks an impossible category, which not all may be. */
    Tensor logits(Tensor values) {
        Tensor stored = each("logits", values, "finite or minus infinity", x -> x.lt(Double.POSITIVE_INFINITY));
        Tensor.forEachIndex(builder, leading(stored), at -> {
            Tensor row = row(stored, at).map(Type.REAL, Node::detached);
            builder.ifThen(
                    row.at(builder, Node.of(0)).eq(Double.NEGATIVE_INFINITY).rarely(),
                    () -> builder.require(
                            Reductions.max(builder, row).isFinite(), "{}: every logit is minus infinity", name));
        });
        return stored;
    }

    Tensor notNaN(String what, Tensor values) {
        return each(what, values, "a number", x -> x.eq(x));
    }

    Tensor positive(String what, Tensor values) {
        return each(what, values, "positive and finite", x -> x.gt(0).and(x.isFinite()));
    }

    Tensor notNegative(String what, Tensor values) {
        return each(what, values, "at least 0", x -> x.ge(0));
    }

    Tensor probability(String what, Tensor values) {
        return each(what, values, "from 0 to 1", x -> x.ge(0).and(x.le(1)));
    }

    private Tensor each(String what, Tensor values, String wording, UnaryOperator<Node> test) {
        Tensor stored = values.stored(builder);
        Tensor.forEachIndex(builder, stored.sizes(), at -> {
            Node value = stored.at(builder, at);
            builder.check(Check.REJECT, test.apply(value), () -> {
                Elements.name(builder, name + ": " + what, at);
                builder.text(" must be {}, but is {}", wording, value);
            });
        });
        return stored;
    }

    Tensor valid(String what, Structure structure, Tensor value) {
        Tensor stored = value.stored(builder);
        structure.check(builder, name + ": " + what, stored);
        return stored;
    }

    /** Checks a category, and returns its position from 0: in range even where the check is still pending. */
    Node category(Node y, Node count) {
        builder.require(y.ge(1).and(y.le(count)), "{}: the category must be from 1 to {}, but is {}", name, count, y);
        return y.min(count).max(1).minus(1);
    }

    void sameSize(String what, Node size, String other, Node otherSize) {
        Sizes.equal(builder, name, what, size, other, otherSize);
    }

    /** The size of a vector, or of each row. */
    static Node width(Tensor vectors) {
        return vectors.size(vectors.rank() - 1);
    }

    /** A vector, or one of the rows. */
    static Tensor row(Tensor vectors, List<Node> observation) {
        return vectors.rank() == 1 ? vectors : vectors.slice(0, observation.get(0));
    }

    /** The sizes of the leading axis that any of the lists has, which must agree: none for a single observation. */
    List<Node> observations(List<List<Node>> leadingSizes) {
        List<Node> common = List.of();
        for (List<Node> sizes : leadingSizes) {
            if (common.isEmpty()) {
                common = sizes;
            } else if (!sizes.isEmpty()) {
                sameSize("the number of observations", common.get(0), "that of another argument", sizes.get(0));
            }
        }
        return common;
    }

    /** The number of rows, or no size for a single vector. */
    static List<Node> leading(Tensor vectors) {
        return vectors.sizes().subList(0, vectors.rank() - 1);
    }
}
