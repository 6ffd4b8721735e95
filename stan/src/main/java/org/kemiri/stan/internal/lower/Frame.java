package org.kemiri.stan.internal.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.tensor.Tensor;
import org.kemiri.stan.internal.ast.Expr;
import org.kemiri.stan.internal.ast.Span;
import org.kemiri.stan.internal.ast.Stmt;
import org.kemiri.stan.internal.ast.Variable;

/** The variables of a program's blocks, or of one call of a function, while their code is emitted. */
final class Frame {
    /** What {@code return} does with its expression. */
    interface Exit {
        void accept(Frame frame, Expr result);
    }

    final Procedure procedure;
    final Builder builder;

    /** Whether {@code ~}, {@code _lupdf} and {@code _lupmf} drop their constants here. */
    final boolean dropsConstants;

    /** Whether real locals count as data, as they do in a function whose arguments all are. */
    final boolean localsAreData;

    final Exit exit;

    private final @Nullable Span caller;
    private final Map<Variable, List<Holder>> variables = new HashMap<>();
    private final Set<Variable> data = new HashSet<>();

    /** The frame of the program's blocks. */
    Frame(Procedure procedure) {
        this(procedure, true, false, null, (frame, result) -> {
            throw new IllegalStateException("return outside a function");
        });
    }

    Frame(Procedure procedure, boolean dropsConstants, boolean localsAreData, @Nullable Span caller, Exit exit) {
        this.procedure = procedure;
        this.builder = procedure.builder;
        this.dropsConstants = dropsConstants;
        this.localsAreData = localsAreData;
        this.caller = caller;
        this.exit = exit;
    }

    Value value(Expr expr) {
        procedure.depth++;
        Value value = Expressions.evaluate(this, expr);
        procedure.depth--;
        return value;
    }

    Node scalar(Expr expr) {
        return value(expr).tensor().at(builder);
    }

    void run(List<Stmt> statements) {
        new ControlFlow(this).run(statements);
    }

    /** Makes later messages point to this place in the source. Returns the position before. */
    String at(Span span) {
        return builder.at(caller == null ? span.toString() : span + ", called from " + caller);
    }

    List<Holder> holders(Variable variable) {
        List<Holder> holders = variables.get(variable);
        return holders != null
                ? holders
                : Objects.requireNonNull(procedure.globals.variables.get(variable), variable.name());
    }

    Value read(Variable variable) {
        List<Tensor> parts = new ArrayList<>();
        for (Holder holder : holders(variable)) {
            parts.add(holder.read(builder));
        }
        return new Value(parts);
    }

    void define(Variable variable, List<Holder> holders, boolean isData) {
        variables.put(variable, holders);
        if (isData) {
            data.add(variable);
        }
    }

    /** Defines a variable that is never assigned. */
    void define(Variable variable, Value value, boolean isData) {
        List<Holder> holders = new ArrayList<>();
        for (Tensor part : value.parts()) {
            holders.add(Holder.of(part));
        }
        define(variable, holders, isData);
    }

    /** Like {@link Expr#dataOnly}, but a function's arguments have the status that its caller gave them. */
    boolean isData(Expr expr) {
        if (expr instanceof Expr.Read read) {
            return read.variable().dataOnly() || data.contains(read.variable());
        } else if (expr.type().isIntegral()) {
            return true;
        }
        for (Expr child : expr.children()) {
            if (!isData(child)) {
                return false;
            }
        }
        return !(expr instanceof Expr.TargetValue);
    }
}
