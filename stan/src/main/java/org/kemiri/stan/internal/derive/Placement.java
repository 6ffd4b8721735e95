package org.kemiri.stan.internal.derive;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.kemiri.stan.internal.analysis.Variate;
import org.kemiri.stan.internal.ast.Expr;
import org.kemiri.stan.internal.ast.Index;
import org.kemiri.stan.internal.ast.Stmt;
import org.kemiri.stan.internal.ast.Trees;
import org.kemiri.stan.internal.ast.Type;
import org.kemiri.stan.internal.check.Code;

/** Undoes the left side of a density statement: where each drawn number goes, and as what. */
final class Placement {
    /** The layers with all but their inner child computed beforehand. */
    private final List<Variate.Layer> layers = new ArrayList<>();

    private final Code code;

    /** Adds to {@code statements} those that compute the indices, shifts and factors once. */
    Placement(Variate variate, Code code, List<Stmt> statements) {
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
                Map<String, Expr> holes = new HashMap<>(Map.of("x", result));
                for (Expr operand : layer.otherChildren()) {
                    holes.put("c", Limits.at(operand, indices, code));
                }
                result = code.expression(inverse(layer), holes);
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

    private static String inverse(Variate.Layer layer) {
        return switch (name(layer)) {
            case "minus" -> "-x";
            case "add" -> "x - c";
            case "subtract" -> layer.inner() == 0 ? "x + c" : "c - x";
            case "multiply", "elt_multiply" -> "x / c";
            default -> "x * c";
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
        Map<String, Expr> holes = new HashMap<>(Map.of("base", base, "i", at.get(0), "j", at.get(at.size() - 1)));
        layer.otherChildren().stream().findFirst().ifPresent(k -> holes.put("k", k));
        boolean isMatrix = base.type() == Type.MATRIX;
        List<String> indices = switch (name(layer)) {
            case "col" -> List.of("i", "k");
            case "row" -> List.of("k", "i");
            case "segment" -> List.of("k + i - 1");
            case "tail" -> List.of("size(base) - k + i");
            case "transpose" -> isMatrix ? List.of("j", "i") : List.of("i");
            default -> isMatrix ? List.of("(i - 1) % rows(base) + 1", "(i - 1) %/% rows(base) + 1") : List.of("i");
        };
        return indices.stream().map(text -> code.expression(text, holes)).toList();
    }

    private List<Expr> compose(List<Index> outer, List<Expr> at) {
        List<Expr> indices = new ArrayList<>();
        int next = 0;
        for (Index index : outer) {
            if (index instanceof Index.Range range) {
                Expr first = range.first();
                Expr i = at.get(next++);
                indices.add(first == null ? i : code.expression("first + i - 1", Map.of("first", first, "i", i)));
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
