package org.kemiri.internal.model.lower;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.Variable;
import org.kemiri.internal.tensor.Tensor;

/** The variables of a program's blocks, or of one call of a function, while their code is emitted. */
final class Activation {
    /** What {@code return} does with its expression. */
    interface Exit {
        void accept(Activation frame, Expr result);
    }

    final Procedure procedure;
    final Builder builder;

    /** Whether {@code ~}, {@code _lupdf} and {@code _lupmf} drop their constants here. */
    final boolean dropsConstants;

    /** Whether real locals count as data, as they do in a function whose arguments all are. */
    private final boolean localsAreData;

    final Exit exit;

    private final @Nullable Span caller;
    private final Map<Variable, List<Holder>> variables = new HashMap<>();
    private final Map<Variable, List<Boolean>> data = new HashMap<>();

    /** The frame of the program's blocks. */
    Activation(Procedure procedure) {
        this(procedure, true, false, null, (frame, result) -> {
            throw new IllegalStateException("return outside a function");
        });
    }

    Activation(Procedure procedure, boolean dropsConstants, boolean localsAreData, @Nullable Span caller, Exit exit) {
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

    void define(Variable variable, List<Holder> holders) {
        variables.put(variable, holders);
    }

    /** Defines a variable that is never assigned. */
    void define(Variable variable, Value value) {
        List<Holder> holders = new ArrayList<>();
        for (Tensor part : value.parts()) {
            holders.add(Holder.of(part));
        }
        define(variable, holders);
    }

    /** The same, for an argument or a loop's element, which has the {@link #dataStatus} of what it stands for. */
    void define(Variable variable, Value value, List<Boolean> status) {
        define(variable, value);
        data.put(variable, status);
    }

    /** For each part of a value, whether Stan counts it as data: {@link Expr#dataOnly}, as it is in this call. */
    List<Boolean> dataStatus(Expr expr) {
        List<Boolean> status = new ArrayList<>(statusOfReals(expr));
        List<Type> parts = Types.parts(expr.type());
        for (int i = 0; i < parts.size(); i++) {
            status.set(i, status.get(i) || parts.get(i).isIntegral());
        }
        return status;
    }

    List<Boolean> dataStatus(List<Expr> expressions) {
        List<Boolean> status = new ArrayList<>();
        for (Expr expr : expressions) {
            status.addAll(dataStatus(expr));
        }
        return status;
    }

    private List<Boolean> statusOfReals(Expr expr) {
        int parts = Types.parts(expr.type()).size();
        if (expr instanceof Expr.Read read) {
            Variable variable = read.variable();
            boolean isData = variable.dataOnly() || (localsAreData && variable.origin() == Variable.Origin.LOCAL);
            return data.getOrDefault(variable, Collections.nCopies(parts, isData));
        } else if (expr instanceof Expr.Slot slot) {
            return Types.slot(dataStatus(slot.tuple()), slot);
        } else if (expr instanceof Expr.Promote promote) {
            return Types.promoted(dataStatus(promote.value()), promote, isData -> isData);
        } else if (expr instanceof Expr.Indexed) {
            return dataStatus(expr.children().get(0));
        }
        List<Boolean> operands = dataStatus(expr.children());
        return expr instanceof Expr.Aggregate && expr.type() instanceof Type.Tuple
                ? operands
                : Collections.nCopies(parts, !(expr instanceof Expr.TargetValue) && !operands.contains(false));
    }
}
