package org.kemiri.internal.model.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.UserFunction;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Tensor;

/** Emits expressions. */
final class Expressions {
    private static final Set<String> ARITHMETIC = Set.of("add", "subtract", "multiply", "minus");

    private Expressions() {}

    static Value evaluate(Activation frame, Expr expr) {
        if (expr instanceof Expr.Read read) {
            return frame.read(read.variable());
        } else if (expr instanceof Expr.IntLiteral literal) {
            return Value.of(Node.of(literal.value()));
        } else if (expr instanceof Expr.RealLiteral literal) {
            return Value.of(Node.of(literal.value()));
        } else if (expr instanceof Expr.Call call) {
            return Calls.evaluate(frame, call);
        } else if (expr instanceof Expr.Indexed indexed) {
            return Selection.evaluate(frame, indexed);
        } else if (expr instanceof Expr.Promote promote) {
            return promote(frame, promote);
        } else if (expr instanceof Expr.Slot slot) {
            return new Value(Types.slot(frame.value(slot.tuple()).parts(), slot));
        } else if (expr instanceof Expr.Aggregate aggregate) {
            return aggregate(frame, aggregate);
        } else if (expr instanceof Expr.Logical logical) {
            return Value.of(logical(frame, logical));
        } else if (expr instanceof Expr.Conditional conditional) {
            return conditional(frame, conditional);
        } else if (expr instanceof Expr.TargetValue) {
            return Value.of(frame.procedure.targetSoFar());
        }
        throw new IllegalStateException(expr.span().text() + " has no value");
    }

    private static Value promote(Activation frame, Expr.Promote promote) {
        List<Tensor> parts = Types.promoted(
                frame.value(promote.value()).parts(), promote, real -> Shapes.filled(real.sizes(), Node.of(0.0)));
        List<Type> types = Types.parts(promote.type());
        for (int i = 0; i < parts.size(); i++) {
            if (parts.get(i).type() != Types.element(types.get(i))) {
                parts.set(i, parts.get(i).map(org.kemiri.internal.ir.Type.REAL, Node::toReal));
            }
        }
        return new Value(parts);
    }

    private static Value aggregate(Activation frame, Expr.Aggregate aggregate) {
        List<Value> elements = new ArrayList<>();
        for (Expr element : aggregate.elements()) {
            elements.add(frame.value(element));
        }
        List<Tensor> parts = new ArrayList<>();
        if (aggregate.type() instanceof Type.Tuple) {
            elements.forEach(element -> parts.addAll(element.parts()));
            return new Value(parts);
        }
        Builder builder = frame.builder;
        for (Type type : Types.parts(aggregate.type())) {
            int part = parts.size();
            List<Node> inner = elements.isEmpty()
                    ? List.of()
                    : elements.get(0).parts().get(part).sizes();
            List<Node> sizes = new ArrayList<>(inner);
            sizes.add(0, Node.of(elements.size()));
            Tensor whole = Memory.allocate(builder, "literal", type, sizes, false);
            for (int i = 0; i < elements.size(); i++) {
                Tensor element = elements.get(i).parts().get(part);
                String what = "element " + (i + 1) + " of this literal";
                SizeMatch.insistEqual(builder, what, element.sizes(), "the first", inner);
                Memory.copy(builder, whole.slice(0, Node.of(i)), element, Math.max(type.arrayRank() - 1, 0));
            }
            parts.add(whole);
        }
        return new Value(parts);
    }

    private static Node logical(Activation frame, Expr.Logical logical) {
        Node left = frame.scalar(logical.left()).isTrue();
        Node undecided = logical.isAnd() ? left : left.not();
        if (undecided.isConstant(0)) {
            return left;
        } else if (undecided.isConstant() || isHarmless(logical.right())) {
            Node right = frame.scalar(logical.right());
            return logical.isAnd() ? left.and(right) : left.or(right);
        }
        return frame.builder.choose(
                org.kemiri.internal.ir.Type.INT,
                undecided,
                () -> frame.scalar(logical.right()).isTrue(),
                () -> left);
    }

    private static Value conditional(Activation frame, Expr.Conditional conditional) {
        Node condition = frame.scalar(conditional.condition());
        if (condition.isConstant()) {
            return frame.value(condition.isConstant(0) ? conditional.ifFalse() : conditional.ifTrue());
        } else if (isHarmless(conditional.ifTrue()) && isHarmless(conditional.ifFalse())) {
            return Value.of(
                    Node.select(condition, frame.scalar(conditional.ifTrue()), frame.scalar(conditional.ifFalse())));
        }
        Merge merge = new Merge(frame.builder, conditional.type());
        frame.builder.ifElse(
                condition,
                () -> merge.set(frame.value(conditional.ifTrue())),
                () -> merge.set(frame.value(conditional.ifFalse())));
        return merge.get();
    }

    /** Whether it is cheap scalar arithmetic that cannot fail, and so needs no branch around it. */
    private static boolean isHarmless(Expr expr) {
        if (!expr.type().isScalar() || expr instanceof Expr.Indexed) {
            return false;
        } else if (expr instanceof Expr.Call call) {
            String name = call.callee().name();
            if (call.callee() instanceof UserFunction || !(ARITHMETIC.contains(name) || name.startsWith("logical_"))) {
                return false;
            }
        }
        for (Expr child : expr.children()) {
            if (!isHarmless(child)) {
                return false;
            }
        }
        return true;
    }
}
