package org.kemiri.internal.model.lower;

import java.util.ArrayList;
import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Function;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.UserFunction;

/**
 * A user's function that is called at run time. It cannot reach its caller's target, so one that changes the target
 * takes the value so far as a last argument, and gives its own terms as a second result.
 */
final class Subroutine {
    private final Globals globals;
    private final UserFunction function;
    private final List<Boolean> data;
    private final boolean dropsConstants;
    private final boolean changesTarget;
    private final boolean jacobian;
    private final Packing given;
    private final Packing returned;

    private Subroutine(Procedure caller, Invocation invocation) {
        globals = caller.globals;
        function = invocation.function();
        data = invocation.data();
        dropsConstants = invocation.dropsConstants();
        Suffix suffix = Suffix.of(function.name());
        changesTarget = suffix == Suffix.LP || suffix == Suffix.JACOBIAN;
        jacobian = changesTarget && caller.jacobian;
        given = packing(function.parameters(), changesTarget);
        returned = packing(List.of(function.result()), changesTarget);
    }

    private static Packing packing(List<Type> types, boolean withTarget) {
        List<Type> all = new ArrayList<>(types);
        if (withTarget) {
            all.add(Type.REAL);
        }
        return new Packing(all);
    }

    static Value call(Procedure caller, Invocation invocation) {
        return new Subroutine(caller, invocation).emitCall(caller, invocation.arguments());
    }

    private Value emitCall(Procedure caller, List<Value> ownArguments) {
        Builder builder = caller.builder;
        List<Value> arguments = new ArrayList<>(ownArguments);
        if (changesTarget) {
            arguments.add(Value.of(globals.facts.readsTarget() ? caller.targetSoFar() : Node.of(0.0)));
        }
        Function copy = globals.subroutines.computeIfAbsent(
                List.of(function, data, dropsConstants, jacobian),
                key -> new Function(function.name(), this::emitBody));
        Packing.Buffers inputs = Packing.Buffers.local("arguments");
        Packing.Buffers outputs = Packing.Buffers.local("results");
        given.write(builder, arguments, inputs);
        boolean pure = Suffix.of(function.name()) != Suffix.RNG && !globals.facts.prints(function);
        builder.call(
                new FunctionCall(function.name(), pure, globals.fallible.contains(function)),
                List.of(),
                inputs.both(),
                outputs.both(),
                copy);
        List<Value> results = returned.read(builder, outputs);
        if (changesTarget) {
            builder.add(caller.target, results.get(1).tensor().at(builder));
        }
        return results.get(0);
    }

    private void emitBody(Builder builder) {
        Procedure procedure = Procedure.withOwnTarget(builder, globals, jacobian);
        List<Value> arguments = given.read(builder, Packing.Buffers.ARGUMENTS);
        if (changesTarget) {
            procedure.callersTarget =
                    arguments.remove(arguments.size() - 1).tensor().at(builder);
        }
        List<Value> results = new ArrayList<>();
        results.add(new Invocation(function, arguments, data, dropsConstants, null).inline(procedure));
        if (changesTarget) {
            results.add(Value.of(builder.get(procedure.target)));
        }
        returned.write(builder, results, Packing.Buffers.RESULTS);
    }
}
