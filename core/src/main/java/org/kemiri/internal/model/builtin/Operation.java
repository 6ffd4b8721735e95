package org.kemiri.internal.model.builtin;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Signature;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.tensor.Tensor;

/**
 * A function that a front end defines by the code that it emits.
 *
 * @param key if the result must keep its fitted value in a prediction, the name under which a fit holds it. The last
 *     arguments are then its sizes
 */
public record Operation(String name, Type result, @Nullable String key, Rule rule) implements Signature {
    @FunctionalInterface
    public interface Rule {
        Tensor emit(Builder builder, List<Tensor> inputs);
    }

    /** Whole reals as ints. NaN becomes 0. */
    public static Expr toInts(Expr reals, Type ints) {
        Rule rule = (builder, in) -> in.get(0).map(org.kemiri.internal.ir.Type.INT, Node::toInt);
        return new Operation("to_ints", ints, null, rule).of(List.of(reals), reals.span());
    }

    public Expr.Call of(List<Expr> arguments, Span span) {
        return new Expr.Call(this, List.copyOf(arguments), false, span);
    }

    /** The front end has checked the arguments, and no overload is chosen by them. */
    @Override
    public List<Type> parameters() {
        return List.of();
    }
}
