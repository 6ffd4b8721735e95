package org.kemiri.internal.model.lower;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.UserFunction;

/**
 * A call of a user's function whose arguments have been evaluated.
 *
 * @param data for each part of each argument, whether the caller has it as data
 * @param dropsConstants whether {@code ~} and {@code _lupdf} in the body drop their constants
 * @param site the call, for messages; null in code that several calls share
 */
record Invocation(
        UserFunction function,
        List<Value> arguments,
        List<Boolean> data,
        boolean dropsConstants,
        @Nullable Span site) {
    /** Deeper calls are not inlined, which bounds the Java stack that emitting them needs. */
    private static final int DEPTH_LIMIT = 150;

    static Invocation of(Activation caller, UserFunction function, Expr.Call call) {
        List<Expr> arguments = call.arguments();
        boolean drops = (call.unnormalised() || Suffix.of(function.name()) == Suffix.LP) && caller.dropsConstants;
        return new Invocation(
                function, Calls.values(caller, arguments), caller.dataStatus(arguments), drops, call.span());
    }

    Value evaluate(Procedure procedure) {
        return isInlined(procedure) ? inline(procedure) : Subroutine.call(procedure, this);
    }

    /** Adds the real result to a cell. */
    void add(Procedure procedure, Variable cell) {
        if (isInlined(procedure)) {
            run(procedure, (frame, result) -> Increments.add(frame, cell, result));
        } else {
            procedure.builder.add(cell, evaluate(procedure).tensor().at(procedure.builder));
        }
    }

    private boolean isInlined(Procedure procedure) {
        return procedure.depth < DEPTH_LIMIT
                && !procedure.globals.fallible.contains(function)
                && procedure.facts.isWorthInlining(function);
    }

    /** Emits the body here. */
    Value inline(Procedure procedure) {
        Result result = new Result(procedure.builder, function.result());
        run(procedure, result);
        return result.get();
    }

    private void run(Procedure procedure, Activation.Exit exit) {
        Activation frame = new Activation(procedure, dropsConstants, !data.contains(false), site, exit);
        for (int i = 0, first = 0; i < arguments.size(); i++) {
            Value argument = arguments.get(i).map(procedure::settle);
            int end = first + argument.parts().size();
            frame.define(function.arguments().get(i), argument, data.subList(first, end));
            first = end;
        }
        String position = frame.at(function.span());
        frame.run(function.body().statements());
        procedure.builder.at(position);
    }

    /** What a function returns. A return outside every branch and loop is the only one, so it needs no storage. */
    private static final class Result implements Activation.Exit {
        private final Builder builder;
        private final Type type;
        private final Block entry;
        private @Nullable Value direct;
        private @Nullable Merge merge;

        Result(Builder builder, Type type) {
            this.builder = builder;
            this.type = type;
            this.entry = builder.current();
        }

        @Override
        public void accept(Activation frame, Expr result) {
            Value value = frame.value(result);
            if (merge == null && builder.current() == entry) {
                direct = value;
            } else {
                merge().set(value);
            }
        }

        private Merge merge() {
            if (merge == null) {
                merge = builder.within(entry, () -> new Merge(builder, type));
            }
            return merge;
        }

        Value get() {
            return direct != null ? direct : merge().get();
        }
    }
}
