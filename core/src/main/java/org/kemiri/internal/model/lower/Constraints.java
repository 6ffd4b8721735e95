package org.kemiri.internal.model.lower;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.model.tree.Constraint;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.tensor.Tensor;
import org.kemiri.internal.transform.Bounds;
import org.kemiri.internal.transform.OffsetMultiplier;
import org.kemiri.internal.transform.Structure;
import org.kemiri.internal.transform.Transform;

/** Turns what a declaration says of its values into a {@link Transform}. */
final class Constraints {
    private Constraints() {}

    /** What decides the shape of the coordinates, which no bound or offset changes. */
    static Structure structure(VariablePart part) {
        Constraint constraint =
                part.constraint() instanceof Constraint.ByLaw byLaw ? byLaw.structure() : part.constraint();
        return constraint instanceof Constraint.Structure named ? Structure.valueOf(named.name()) : Structure.NONE;
    }

    static Transform transform(Activation frame, VariablePart part, List<Node> sizes) {
        if (part.constraint() instanceof Constraint.Bounds bounds) {
            return new Bounds(
                    attribute(frame, bounds.lower(), part, sizes), attribute(frame, bounds.upper(), part, sizes));
        } else if (part.constraint() instanceof Constraint.Affine affine) {
            return new OffsetMultiplier(
                    attribute(frame, affine.offset(), part, sizes), attribute(frame, affine.multiplier(), part, sizes));
        }
        return structure(part);
    }

    /** Checks the variables of a block that has ended. */
    static void checkAll(Activation frame, List<Stmt> block) {
        for (Stmt.Declare declaration : ModelTree.declarations(block)) {
            check(frame, declaration);
        }
    }

    static void check(Activation frame, Stmt.Declare declaration) {
        frame.at(declaration.span());
        List<VariablePart> parts = VariablePart.of(declaration);
        for (int i = 0; i < parts.size(); i++) {
            VariablePart part = parts.get(i);
            if (part.constraint() != Constraint.Structure.NONE && !(part.constraint() instanceof Constraint.Affine)) {
                Tensor value = frame.holders(declaration.variable()).get(i).read(frame.builder);
                Transform transform = transform(frame, part, value.sizes());
                transform.checkSizes(frame.builder, part.name(), value.sizes());
                transform.check(frame.builder, part.name(), value);
            }
        }
    }

    /** A bound, offset or multiplier. A container is repeated for each tuple in the arrays around its slot. */
    private static @Nullable Tensor attribute(
            Activation frame, @Nullable Expr expr, VariablePart part, List<Node> sizes) {
        if (expr == null) {
            return null;
        }
        Tensor value = frame.value(expr).tensor();
        if (value.rank() == 0) {
            return value;
        }
        int outer = sizes.size() - value.rank();
        List<Node> inner = sizes.subList(outer, sizes.size());
        SizeMatch.insistEqual(frame.builder, part.name(), inner, Diagnostic.quote(expr.span()), value.sizes());
        return Tensor.of(value.type(), sizes, (builder, at) -> value.at(builder, at.subList(outer, at.size())));
    }
}
