package org.kemiri.stan.internal.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Tensor;
import org.kemiri.stan.internal.ast.Diagnostic;
import org.kemiri.stan.internal.ast.Expr;
import org.kemiri.stan.internal.ast.UserFunction;
import org.kemiri.stan.internal.library.Builtin;

/** Emits calls: evaluates the arguments, and hands them to the library, a user's function or a solver. */
final class Calls {
    private Calls() {}

    static Value evaluate(Frame frame, Expr.Call call) {
        if (call.callee() instanceof HigherOrder) {
            return Value.of(new HigherOrderCalls(frame, call).evaluate());
        } else if (call.callee() instanceof UserFunction function) {
            return Invocation.of(frame, function, call).evaluate(frame.procedure);
        }
        List<Value> arguments = values(frame, call.arguments());
        List<Boolean> data = dataStatus(frame, call.arguments());
        if (call.callee() instanceof TupleArrays overload) {
            return about(frame, call, () -> overload.emit(frame.builder, arguments, data));
        }
        Builtin builtin = (Builtin) call.callee();
        Builtin emitted = frame.procedure.jacobian ? builtin : builtin.withoutJacobian();
        boolean drop = call.unnormalised() && frame.dropsConstants;
        return new Value(about(frame, call, () -> emitted.emit(frame.builder, tensors(arguments), data, drop)));
    }

    /** Adds the real result of a call to a cell, term by term where the callee allows. */
    static void add(Frame frame, Variable cell, Expr.Call call) {
        if (HigherOrderCalls.isReduction(call)) {
            new HigherOrderCalls(frame, call).reduce(cell);
        } else if (call.callee() instanceof UserFunction function) {
            Invocation.of(frame, function, call).add(frame.procedure, cell);
        } else if (call.callee() instanceof Builtin builtin && builtin.isDensity()) {
            List<Tensor> arguments = tensors(values(frame, call.arguments()));
            List<Boolean> data = dataStatus(frame, call.arguments());
            about(frame, call, () -> {
                builtin.addTo(frame.builder, cell, arguments, data, call.unnormalised() && frame.dropsConstants);
                return cell;
            });
        } else {
            frame.builder.add(cell, frame.scalar(call));
        }
    }

    /** Quotes the call in the messages of its checks, which shows the variables at fault. */
    static <T> T about(Frame frame, Expr.Call call, Supplier<T> body) {
        return frame.builder.about(() -> frame.builder.text("{}", Diagnostic.quote(call.span())), body);
    }

    static List<Value> values(Frame frame, List<Expr> arguments) {
        List<Value> values = new ArrayList<>();
        for (Expr argument : arguments) {
            values.add(frame.value(argument));
        }
        return values;
    }

    static List<Boolean> dataStatus(Frame frame, List<Expr> arguments) {
        List<Boolean> data = new ArrayList<>();
        for (Expr argument : arguments) {
            data.add(frame.isData(argument));
        }
        return data;
    }

    static List<Tensor> tensors(List<Value> values) {
        List<Tensor> tensors = new ArrayList<>();
        for (Value value : values) {
            tensors.addAll(value.parts());
        }
        return tensors;
    }
}
