package org.kemiri.internal.model.derive;

import static org.kemiri.internal.model.tree.Operator.ADD;
import static org.kemiri.internal.model.tree.Operator.INTEGER_DIVIDE;
import static org.kemiri.internal.model.tree.Operator.MODULUS;
import static org.kemiri.internal.model.tree.Operator.NEGATE;
import static org.kemiri.internal.model.tree.Operator.SUBTRACT;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.kemiri.internal.model.analysis.Variate;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Index;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Type;

/** Undoes the left side of a density statement: where each drawn number goes, and as what. */
final class LeftSide {
    /** The layers with all but their inner child computed beforehand. */
    private final List<Variate.Layer> layers = new ArrayList<>();

    private final Code code;

    /** Adds to {@code statements} those that compute the indices, shifts and factors once. */
    LeftSide(Variate variate, Code code, List<Stmt> statements) {
        this.code = code;
        for (Variate.Layer layer : variate.layers()) {
            int[] child = {0};
            Expr fixed = Trees.mapChildren(
                    layer.expr(), part -> child[0]++ == layer.inner() ? part : code.let("operand", part, statements));
            layers.add(new Variate.Layer(fixed, layer.inner()));
        }
    }

    /** The indices in the variable of the scalar at {@code position} of the left side. */
    List<Expr> indices(List<Expr> position) {
        List<Expr> indices = position;
        for (Variate.Layer layer : layers) {
            indices = inner(layer, indices);
        }
        return indices;
    }

    /** What the variable's element must be for the left side to have {@code value} there. */
    Expr value(List<Expr> position, Expr value) {
        List<Expr> indices = position;
        Expr result = value;
        for (Variate.Layer layer : layers) {
            if (layer.isArithmetic()) {
                List<Expr> own = indices;
                result = undo(layer, result, operand -> Limits.at(operand, own, code), code);
            }
            indices = inner(layer, indices);
        }
        return result;
    }

    /** The shifts and factors that apply to a position, or to all under its leading indices. */
    List<Expr> operands(List<Expr> leading) {
        List<Expr> operands = new ArrayList<>();
        boolean aligned = true;
        for (Variate.Layer layer : layers) {
            aligned &= layer.isArithmetic();
            if (layer.isArithmetic()) {
                for (Expr operand : layer.otherChildren()) {
                    operands.add(aligned ? Limits.at(operand, leading, code) : operand);
                }
            }
        }
        return operands;
    }

    /** @param part gives what an operand is for the value at hand */
    static Expr undo(Variate.Layer layer, Expr value, UnaryOperator<Expr> part, Code code) {
        if (layer.otherChildren().isEmpty()) {
            return switch (name(layer)) {
                case "log" -> code.call("exp", value);
                case "log2" -> code.call("exp2", value);
                case "log10" -> code.call("pow", 10.0, value);
                case "log1p" -> code.call("expm1", value);
                case "logit" -> code.call("inv_logit", value);
                case "inv_Phi" -> code.call("Phi", value);
                case "atanh" -> code.call("tanh", value);
                case "asinh" -> code.call("sinh", value);
                case "inv" -> code.call("inv", value);
                case "cbrt" -> code.call("pow", value, 3.0);
                // A negative root gives NaN, which the model rejects.
                case "sqrt" -> code.call("pow", code.call("sqrt", value), 4.0);
                default -> code.apply(NEGATE, value);
            };
        }
        Expr operand = part.apply(layer.otherChildren().get(0));
        return switch (name(layer)) {
            case "add" -> code.apply(value, SUBTRACT, operand);
            case "subtract" ->
                layer.inner() == 0 ? code.apply(value, ADD, operand) : code.apply(operand, SUBTRACT, value);
            case "multiply", "elt_multiply" ->
                code.call(operand.type().isScalar() ? "divide" : "elt_divide", value, operand);
            default -> code.call(operand.type().isScalar() ? "multiply" : "elt_multiply", value, operand);
        };
    }

    private List<Expr> inner(Variate.Layer layer, List<Expr> at) {
        if (layer.expr() instanceof Expr.Indexed indexed) {
            return compose(indexed.indices(), at);
        }
        if (layer.expr() instanceof Expr.Promote || layer.isArithmetic()) {
            return at;
        }
        Expr base = layer.expr().children().get(0);
        Expr i = at.get(0);
        Expr operand = layer.otherChildren().stream().findFirst().orElse(i);
        return switch (name(layer)) {
            case "col" -> List.of(i, operand);
            case "row" -> List.of(operand, i);
            case "segment" -> List.of(from(operand, i));
            case "tail" -> List.of(code.apply(code.apply(code.call("size", base), SUBTRACT, operand), ADD, i));
            case "transpose" -> base.type() == Type.MATRIX ? List.of(at.get(1), i) : at;
            default ->
                base.type() == Type.MATRIX
                        ? Stream.of(MODULUS, INTEGER_DIVIDE)
                                .map(part -> code.apply(
                                        code.apply(code.apply(i, SUBTRACT, 1), part, code.call("rows", base)), ADD, 1))
                                .toList()
                        : List.of(i);
        };
    }

    /** The position that is the {@code i}th, counting from {@code first}. */
    private Expr from(Expr first, Expr i) {
        return code.apply(code.apply(first, ADD, i), SUBTRACT, 1);
    }

    private List<Expr> compose(List<Index> outer, List<Expr> at) {
        List<Expr> indices = new ArrayList<>();
        int next = 0;
        for (Index index : outer) {
            if (index instanceof Index.Range range) {
                Expr first = range.first();
                Expr i = at.get(next++);
                indices.add(first == null ? i : from(first, i));
            } else {
                Expr chosen = index.children().get(0);
                indices.add(index instanceof Index.Single ? chosen : code.at(chosen, at.get(next++)));
            }
        }
        indices.addAll(at.subList(next, at.size()));
        return indices;
    }

    private static String name(Variate.Layer layer) {
        return ((Expr.Call) layer.expr()).callee().name();
    }
}
