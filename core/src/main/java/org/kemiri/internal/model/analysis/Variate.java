package org.kemiri.internal.model.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.UserFunction;
import org.kemiri.internal.model.tree.Variable;

/**
 * The left side of a density, as a variable inside layers that can be undone without a Jacobian:
 * indexing, reshaping, a shift, or a constant factor.
 *
 * @param layers from the outside in
 */
public record Variate(Variable variable, List<Layer> layers) {
    private static final Set<String> RESHAPES =
            Set.of("to_vector", "to_row_vector", "to_array_1d", "transpose", "col", "row", "head", "tail", "segment");

    /** Functions of data that a draw can undo. The Jacobian has no parameter, so a program may leave it out. */
    private static final Set<String> INVERTIBLE =
            Set.of("log", "log2", "log10", "log1p", "logit", "inv_Phi", "atanh", "asinh", "sqrt", "cbrt", "inv");

    /** An expression, and which of its children leads on to the variable. */
    public record Layer(Expr expr, int inner) {
        /** Whether the layer changes values rather than selecting them. */
        public boolean isArithmetic() {
            return expr instanceof Expr.Call call
                    && !RESHAPES.contains(call.callee().name());
        }

        public List<Expr> otherChildren() {
            List<Expr> others = new ArrayList<>(expr.children());
            others.remove(inner);
            return others;
        }
    }

    /** Null if the expression has no such form. In a sum, a preferred variable wins, then the left. */
    static @Nullable Variate of(
            Expr expr, Predicate<Variable> preferred, Predicate<Expr> isConstant, boolean throughFunctions) {
        if (expr instanceof Expr.Read read) {
            return new Variate(read.variable(), List.of());
        }
        Variate best = null;
        for (int inner = 0; inner < expr.children().size(); inner++) {
            boolean isFunction = throughFunctions && isInvertible(expr);
            Variate found = isFunction || canUndo(expr, inner, isConstant)
                    ? of(expr.children().get(inner), preferred, isConstant, throughFunctions)
                    : null;
            if (isFunction
                    && found != null
                    && !(preferred.test(found.variable)
                            && found.operands().stream().allMatch(isConstant))) {
                return null;
            }
            if (found != null && (best == null || found.rank(preferred) > best.rank(preferred))) {
                best = new Variate(found.variable, SplitDensity.concat(List.of(new Layer(expr, inner)), found.layers));
            }
        }
        return best;
    }

    /** A variable, or a part of one that indices pick. */
    public static Variate ofPlace(Expr place) {
        return Objects.requireNonNull(of(place, variable -> true, expr -> true, false));
    }

    public static boolean isInvertible(Expr expr) {
        return INVERTIBLE.stream().anyMatch(expr::calls)
                && expr.children().get(0).type().equals(expr.type());
    }

    public boolean hasFunction() {
        return layers.stream().anyMatch(layer -> isInvertible(layer.expr));
    }

    private int rank(Predicate<Variable> preferred) {
        return preferred.test(variable) ? 2 : SplitDensity.isParameter(variable) ? 1 : 0;
    }

    private static boolean canUndo(Expr expr, int inner, Predicate<Expr> isConstant) {
        Type type = expr.children().get(inner).type();
        if (!(expr instanceof Expr.Call call)) {
            return inner == 0 && (expr instanceof Expr.Indexed || expr instanceof Expr.Promote);
        }
        String name = call.callee().name();
        if (call.callee() instanceof UserFunction || RESHAPES.contains(name)) {
            return expr.calls(name) && inner == 0 && (type.rank() == 1 || type == Type.MATRIX);
        }
        if (!type.equals(expr.type()) || type.isIntegral()) {
            return false;
        }
        return switch (name) {
            case "minus", "add", "subtract" -> true;
            case "multiply", "divide", "elt_multiply", "elt_divide" -> {
                Expr factor = call.arguments().get(1 - inner);
                yield (inner == 0 || name.endsWith("multiply"))
                        && (factor.type().isScalar() || name.startsWith("elt_"))
                        && isConstant.test(factor);
            }
            default -> false;
        };
    }

    public boolean isArithmetic() {
        return layers.stream().anyMatch(Layer::isArithmetic);
    }

    /** The shifts and factors. */
    public List<Expr> operands() {
        return others(true);
    }

    /** The expressions that decide which elements are meant. */
    public List<Expr> selectors() {
        return others(false);
    }

    private List<Expr> others(boolean arithmetic) {
        return layers.stream()
                .filter(layer -> layer.isArithmetic() == arithmetic)
                .flatMap(layer -> layer.otherChildren().stream())
                .toList();
    }
}
