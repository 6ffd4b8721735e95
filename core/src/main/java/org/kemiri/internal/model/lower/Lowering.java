package org.kemiri.internal.model.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.kemiri.Input;
import org.kemiri.internal.data.Order;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Source;
import org.kemiri.internal.model.tree.Constraint;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.UserFunction;

/** The part of a {@link Source} that follows from a checked program alone: its inputs and its procedures. Immutable. */
public final class Lowering {
    private final ModelTree program;
    private final Set<UserFunction> fallible;

    public Lowering(ModelTree program) {
        this(program, Set.of());
    }

    /** @param fallible the functions whose rejections say nothing about the density */
    public Lowering(ModelTree program, Set<UserFunction> fallible) {
        this.fallible = fallible;
        this.program = program;
    }

    /** See {@link Source#inputs}. */
    public List<Input> inputs() {
        List<Input> inputs = new ArrayList<>();
        for (Stmt.Declare declaration : program.inputs()) {
            for (VariablePart part : VariablePart.of(declaration)) {
                if (part.share() != VariablePart.Share.IMAGINARY) {
                    inputs.add(new Input(part.name(), part.type().isIntegral(), part.spellings(), range(part), false));
                }
            }
        }
        return inputs;
    }

    /** See {@link Source#orderOf}. */
    public Order orderOf(String size) {
        for (Stmt.Declare declaration : program.data()) {
            if (declaration.variable().name().equals(size)) {
                return AxisOrder.of(declaration.variable(), program);
            }
        }
        return Order.ANY;
    }

    /** The J of {@code int<lower=1, upper=J>}. */
    private static @Nullable String range(VariablePart part) {
        return part.type().isIntegral()
                        && part.constraint() instanceof Constraint.Bounds bounds
                        && bounds.lower() instanceof Expr.IntLiteral lower
                        && lower.value() == 1
                        && bounds.upper() != null
                        && bounds.upper().type() == Type.INT
                ? bounds.upper().span().text()
                : null;
    }

    /** See {@link Source#bind}. */
    public Source.Bound bind(Builder builder) {
        return bind(builder, Set.of(), BoundProgram::new);
    }

    /** The same for a {@link DrawRunner}, and for data in which the sizes named by {@code single} are 1. */
    public Source.Bound bindForBatches(Builder builder, Set<String> single) {
        return bind(builder, single, BatchProgram::new);
    }

    private Source.Bound bind(
            Builder builder, Set<String> single, BiFunction<ModelTree, Activation, Source.Bound> procedures) {
        Activation frame = new Activation(Procedure.withOwnTarget(builder, new Globals(program, fallible), false));
        DataBlocks.emit(frame, program, single);
        Source.Bound bound = procedures.apply(program, frame);
        frame.procedure.globals.binding = false;
        return bound;
    }
}
