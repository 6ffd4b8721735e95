package org.kemiri.internal.model.lower;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.UserFunction;
import org.kemiri.internal.solve.AlgebraicSolver;
import org.kemiri.internal.solve.Callback;
import org.kemiri.internal.solve.OdeSolver;
import org.kemiri.internal.solve.Quadrature;
import org.kemiri.internal.tensor.Reductions;
import org.kemiri.internal.tensor.Tensor;

/** Emits the built-ins that take a user's function.  Work that Stan may share between threads becomes plain loops. */
final class HigherOrderCalls {
    private final Activation frame;
    private final Builder builder;
    private final Expr.Call call;
    private final HigherOrder callee;
    private final Expr.FunctionReference reference;

    /** By position in the call, so the first, the function, is a placeholder. */
    private final List<Value> arguments = new ArrayList<>(List.of(Value.VOID));

    /** Evaluates the arguments. */
    HigherOrderCalls(Activation frame, Expr.Call call) {
        this.frame = frame;
        this.builder = frame.builder;
        this.call = call;
        this.callee = (HigherOrder) call.callee();
        this.reference = (Expr.FunctionReference) call.arguments().get(0);
        arguments.addAll(
                Calls.values(frame, call.arguments().subList(1, call.arguments().size())));
    }

    static boolean isReduction(Expr.Call call) {
        return call.callee() instanceof HigherOrder callee && callee.kind() == HigherOrder.Kind.REDUCTION;
    }

    static boolean isMap(Expr.Call call) {
        return call.callee() instanceof HigherOrder callee && callee.kind() == HigherOrder.Kind.MAP;
    }

    Tensor evaluate() {
        boolean tuned = callee.settings() > 0;
        return switch (callee.kind()) {
            case ODE, OLD_ODE -> solveOde();
            case ROOT, OLD_ROOT ->
                AlgebraicSolver.solve(
                        builder,
                        callback(),
                        tensor(1),
                        tuned ? setting(1) : AlgebraicSolver.TOLERANCE,
                        tuned ? setting(2) : AlgebraicSolver.MAX_STEPS);
            case INTEGRAL, OLD_INTEGRAL ->
                Tensor.scalar(Quadrature.integrate(
                        builder, callback(), scalar(1), scalar(2), tuned ? setting(0) : Quadrature.TOLERANCE));
            case REDUCTION -> {
                Variable sum = builder.cell("sum", Node.of(0.0));
                reduce(sum);
                yield Tensor.scalar(builder.get(sum));
            }
            case MAP -> map();
        };
    }

    private Tensor solveOde() {
        String name = callee.name();
        boolean stiff = name.contains("_bdf") || name.contains("_adams") || name.contains("_adjoint");
        OdeSolver.Method method = stiff ? OdeSolver.Method.STIFF : OdeSolver.Method.NON_STIFF;
        OdeSolver.Settings settings = method.defaults();
        if (name.contains("_adjoint")) {
            Tensor absolute = tensor(callee.firstSetting() + 1);
            SizeMatch.insistEqual(builder, "the initial state", tensor(1).sizes(), "its tolerance", absolute.sizes());
            settings = new OdeSolver.Settings(setting(0), Reductions.min(builder, absolute), setting(6));
        } else if (callee.settings() > 0) {
            settings = new OdeSolver.Settings(setting(0), setting(1), setting(2));
        }
        return OdeSolver.solve(builder, method, callback(), tensor(1), scalar(2), tensor(3), settings);
    }

    private Callback callback() {
        UserFunction function = reference.function();
        Globals globals = frame.procedure.globals;
        List<Tensor> handedOn = Calls.tensors(passed());
        if (globals.binding) {
            // The passes do not see a callback read shared memory, so staging could move a later write before it.
            handedOn.replaceAll(part -> part.copy(builder));
        }
        return new Callback(function.name(), handedOn, (inner, operands) -> {
            List<Value> values = Value.split(function.parameters(), operands);
            return new Invocation(function, values, Collections.nCopies(operands.size(), false), false, call.span())
                    .evaluate(Procedure.withOwnTarget(inner, globals, false))
                    .tensor();
        });
    }

    /** Adds the result of {@code reduce_sum} to a cell. */
    void reduce(Variable cell) {
        builder.require(
                setting(0).gt(0), "the grain size of {} must be positive, but is {}", callee.name(), setting(0));
        Node count = tensor(1).size(0);
        List<Value> values = new ArrayList<>(List.of(arguments.get(1), Value.of(Node.of(1)), Value.of(count)));
        values.addAll(passed());
        List<Boolean> data = new ArrayList<>(frame.dataStatus(call.arguments().get(1)));
        data.addAll(List.of(true, true));
        data.addAll(passedData());
        boolean drops = reference.unnormalised() && frame.dropsConstants;
        Invocation whole = new Invocation(reference.function(), values, data, drops, call.span());
        builder.ifThen(count.gt(0), () -> whole.add(frame.procedure, cell));
    }

    /** Gives each job's result in turn. */
    void forEachJob(Consumer<Tensor> use) {
        Value common = arguments.get(1).map(frame.procedure::settle);
        List<Node> jobs = List.of(tensor(2).size(0));
        for (int position : List.of(3, 4)) {
            String name = Diagnostic.quote(call.arguments().get(position).span());
            SizeMatch.insistEqual(builder, name, List.of(tensor(position).size(0)), "the array of parameters", jobs);
        }

        builder.loop(jobs.get(0), job -> {
            List<Value> values = new ArrayList<>(List.of(common));
            for (Value each : arguments.subList(2, arguments.size())) {
                values.add(each.map(part -> part.slice(0, job)));
            }
            use.accept(new Invocation(reference.function(), values, passedData(), false, call.span())
                    .evaluate(frame.procedure)
                    .tensor());
        });
    }

    private Tensor map() {
        Variable joined = builder.buffer("joined", Type.REAL, Node.of(0), 0);
        Variable length = builder.cell("length", Node.of(0));
        forEachJob(result -> {
            Node start = builder.get(length);
            Node end = start.plus(result.length());
            builder.ifThen(end.gt(builder.length(joined)), () -> {
                Tensor kept = Tensor.packed(joined, List.of(start)).copy(builder);
                builder.allocate(joined, end.times(2), 0);
                Tensor.packed(joined, List.of(start)).assign(builder, kept);
            });
            Tensor.packed(joined, List.of(end)).range(0, start, result.length()).assign(builder, result);
            builder.set(length, end);
        });
        // A view, since the buffer is longer than its contents.
        return Tensor.packed(joined, List.of(builder.length(joined))).range(0, Node.of(0), builder.get(length));
    }

    private List<Value> passed() {
        return arguments.subList(callee.firstPassed(), callee.endOfPassed());
    }

    private List<Boolean> passedData() {
        return frame.dataStatus(call.arguments().subList(callee.firstPassed(), callee.endOfPassed()));
    }

    private Tensor tensor(int position) {
        return arguments.get(position).tensor();
    }

    private Node scalar(int position) {
        return tensor(position).at(builder);
    }

    private Node setting(int number) {
        return scalar(callee.firstSetting() + number);
    }
}
