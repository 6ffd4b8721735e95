package org.kemiri.internal.model.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.model.builtin.Builtin;
import org.kemiri.internal.model.builtin.LawCall;
import org.kemiri.internal.model.builtin.Operation;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.UserFunction;
import org.kemiri.internal.tensor.Tensor;

/** Emits calls: evaluates the arguments, and hands them to the library, a user's function or a solver. */
final class Calls {
    private Calls() {}

    static Value evaluate(Activation frame, Expr.Call call) {
        if (call.callee() instanceof HigherOrder) {
            return Value.of(new HigherOrderCalls(frame, call).evaluate());
        } else if (call.callee() instanceof UserFunction function) {
            return Invocation.of(frame, function, call).evaluate(frame.procedure);
        }
        if (call.callee() instanceof LawCall) {
            return Value.of(new Laws(frame, call).evaluate());
        } else if (call.callee() instanceof NumericCall numeric) {
            return Value.of(numeric.evaluate(frame, call));
        } else if (call.callee() instanceof Operation operation) {
            Tensor result = operation.rule().emit(frame.builder, tensors(values(frame, call.arguments())));
            return Value.of(result.rank() == 0 ? result.copy(frame.builder) : result);
        } else if (call.callee() instanceof TupleArrays overload) {
            List<Value> arguments = values(frame, call.arguments());
            return about(frame, call, () -> overload.emit(frame.builder, arguments));
        }
        Builtin builtin = (Builtin) call.callee();
        Builtin emitted = frame.procedure.jacobian ? builtin : builtin.withoutJacobian();
        List<Boolean> data = frame.dataStatus(call.arguments());
        List<Tensor> operands = operands(frame, call, data);
        return new Value(about(frame, call, () -> emitted.emit(frame.builder, operands, data, drops(frame, call))));
    }

    /** Adds the real result of a call to a cell, term by term where the callee allows. */
    static void add(Activation frame, Variable cell, Expr.Call call) {
        if (HigherOrderCalls.isReduction(call)) {
            new HigherOrderCalls(frame, call).reduce(cell);
        } else if (call.callee() instanceof UserFunction function) {
            Invocation.of(frame, function, call).add(frame.procedure, cell);
        } else if (call.callee() instanceof LawCall) {
            new Laws(frame, call).add(cell);
        } else if (call.callee() instanceof Builtin builtin && builtin.isDensity()) {
            List<Boolean> data = frame.dataStatus(call.arguments());
            List<Tensor> operands = operands(frame, call, data);
            about(frame, call, () -> {
                builtin.addTo(frame.builder, cell, operands, data, drops(frame, call));
                return cell;
            });
        } else {
            frame.builder.add(cell, frame.scalar(call));
        }
    }

    private static boolean drops(Activation frame, Expr.Call call) {
        return call.unnormalised() && frame.dropsConstants;
    }

    private static List<Tensor> operands(Activation frame, Expr.Call call, List<Boolean> data) {
        List<Tensor> operands = tensors(values(frame, call.arguments()));
        for (int i = 0; drops(frame, call) && i < operands.size(); i++) {
            Tensor operand = operands.get(i);
            if (!data.get(i) && operand.storage() == null) {
                operands.set(
                        i,
                        Tensor.of(
                                operand.type(),
                                operand.sizes(),
                                (builder, at) -> opaque(builder, operand.at(builder, at))));
            }
        }
        return operands;
    }

    /** Types decide which terms a density drops, so a constant in a variable that is not data must not look like one. */
    private static Node opaque(Builder builder, Node value) {
        return value.isPortable() ? builder.get(builder.cell("local", value)) : value;
    }

    /** Quotes the call in the messages of its checks, which shows the variables at fault. */
    private static <T> T about(Activation frame, Expr.Call call, Supplier<T> body) {
        Runnable subject = () -> {
            String text = Diagnostic.quote(call.span());
            frame.builder.text("{}", text.endsWith(";") ? text.substring(0, text.length() - 1) : text);
        };
        return frame.builder.about(subject, body);
    }

    static List<Value> values(Activation frame, List<Expr> arguments) {
        List<Value> values = new ArrayList<>();
        for (Expr argument : arguments) {
            values.add(frame.value(argument));
        }
        return values;
    }

    static List<Tensor> tensors(List<Value> values) {
        List<Tensor> tensors = new ArrayList<>();
        for (Value value : values) {
            tensors.addAll(value.parts());
        }
        return tensors;
    }
}
