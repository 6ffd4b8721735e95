package org.kemiri.internal.model.lower;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Signature;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.UserFunction;
import org.kemiri.internal.solve.Callback;
import org.kemiri.internal.solve.NumericDraw;
import org.kemiri.internal.tensor.Tensor;

/**
 * A {@link NumericDraw} from a function of a variate and further arguments. A call takes the function, the variate's two
 * bounds, its sizes, and those arguments.
 *
 * @param subject the variable that messages name
 * @param weighs whether the call gives the log of the total mass, and no draw
 */
public record NumericCall(UserFunction density, String subject, boolean weighs) implements Signature {
    private Type variate() {
        return density.parameters().get(0);
    }

    public Expr.Call of(List<Expr> arguments, Span span) {
        List<Expr> all = new ArrayList<>(List.of(new Expr.FunctionReference(density, false, span)));
        all.addAll(arguments);
        return new Expr.Call(this, all, false, span);
    }

    Tensor evaluate(Activation frame, Expr.Call call) {
        Builder builder = frame.builder;
        List<Tensor> given = Calls.tensors(
                Calls.values(frame, call.arguments().subList(1, call.arguments().size())));
        int firstPassed = 2 + variate().rank();
        List<Node> sizes = given.subList(2, firstPassed).stream()
                .map(size -> size.at(builder))
                .toList();
        Globals globals = frame.procedure.globals;
        var callback = new Callback(subject, given.subList(firstPassed, given.size()), (inner, operands) -> {
            List<Tensor> parts = new ArrayList<>(operands);
            parts.remove(1);
            parts.set(0, typed(parts.get(0)).stored(inner));
            List<Value> values = Value.split(density.parameters(), parts);
            return new Invocation(density, values, Collections.nCopies(parts.size(), false), false, call.span())
                    .evaluate(Procedure.withOwnTarget(inner, globals, false))
                    .tensor();
        });
        Tensor result = NumericDraw.of(
                builder,
                callback,
                spread(given.get(0), sizes),
                spread(given.get(1), sizes),
                variate().isIntegral(),
                weighs);
        return (weighs ? result : typed(result)).copy(builder);
    }

    private Tensor typed(Tensor reals) {
        return variate().isIntegral() ? reals.map(org.kemiri.internal.ir.Type.INT, Node::toInt) : reals;
    }

    private static Tensor spread(Tensor bound, List<Node> sizes) {
        return Tensor.of(
                org.kemiri.internal.ir.Type.REAL,
                sizes,
                (builder, at) ->
                        bound.at(builder, bound.rank() == 0 ? List.of() : at).toReal());
    }

    @Override
    public String name() {
        return Suffix.RNG.on("numeric");
    }

    /** The derivation has checked the arguments, and no overload is chosen by them. */
    @Override
    public List<Type> parameters() {
        return List.of();
    }

    @Override
    public Type result() {
        return weighs ? Type.REAL : variate();
    }
}
