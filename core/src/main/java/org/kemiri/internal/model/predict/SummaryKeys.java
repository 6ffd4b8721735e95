package org.kemiri.internal.model.predict;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.kemiri.internal.model.analysis.Dependencies;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Index;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Variable;
import org.kemiri.util.internal.Sha256;

/** Names a summary by how it is computed, so that it has one key in the density and wherever a prediction repeats it. */
final class SummaryKeys {
    private static final int LONGEST_KEY = 200;

    private final AxisInference extents;
    private final Dependencies dependencies;

    /** For each variable that the program computes, a key of how it has come by its value so far. */
    private final Map<Variable, String> histories = new HashMap<>();

    SummaryKeys(AxisInference extents, Dependencies dependencies) {
        this.extents = extents;
        this.dependencies = dependencies;
    }

    /** Call it for each definition, in the order of the text. */
    void define(Variable variable, Stmt definition) {
        histories.put(variable, shorten(history(variable, definition)));
    }

    private String history(Variable variable, Stmt definition) {
        Expr onlyValue = extents.onlyValue(variable);
        if (onlyValue != null) {
            return of(onlyValue);
        }
        List<Stmt> around = dependencies.enclosing(definition);
        if (definition instanceof Stmt.For) {
            String range = of(Trees.expressions(definition));
            return "each" + range
                    + around.stream()
                            .filter(outer -> of(Trees.expressions(outer)).equals(range))
                            .count();
        } else if (!(definition instanceof Stmt.Assign)) {
            List<Expr> values = definition instanceof Stmt.Declare declare
                    ? Stream.ofNullable(declare.initial()).toList()
                    : Trees.expressions(definition);
            return variable + of(values);
        }
        StringBuilder text = new StringBuilder(of(Trees.expressions(definition)));
        Stmt inner = definition;
        for (Stmt outer : around.subList(
                0,
                around.size()
                        - dependencies
                                .enclosing(dependencies.definitions(variable).get(0))
                                .size())) {
            boolean isElse = outer instanceof Stmt.If branch && branch.ifFalse() == inner;
            text.append(outer instanceof Stmt.Block ? "" : (isElse ? "!" : "") + of(Trees.expressions(outer)));
            inner = outer;
        }
        return text.toString();
    }

    String of(Expr expr) {
        if (expr instanceof Expr.Read read) {
            return histories.getOrDefault(read.variable(), read.variable().name());
        } else if (expr instanceof Expr.IntLiteral literal) {
            return Integer.toString(literal.value());
        } else if (expr instanceof Expr.RealLiteral literal) {
            return Double.toString(literal.value());
        }
        String head = expr instanceof Expr.Call call
                ? call.callee().name()
                : expr.getClass().getSimpleName();
        if (expr instanceof Expr.Indexed indexed) {
            head += indexed.indices().stream().map(SummaryKeys::kind).collect(Collectors.joining());
        }
        return shorten(head + of(expr.children()));
    }

    String of(List<Expr> expressions) {
        return expressions.stream().map(this::of).collect(Collectors.joining(",", "(", ")"));
    }

    private static String shorten(String key) {
        return key.length() <= LONGEST_KEY ? key : new Sha256().add(key).finish();
    }

    private static String kind(Index index) {
        return index instanceof Index.Range range
                ? (range.first() == null ? "" : "_") + ":" + (range.last() == null ? "" : "_")
                : ".";
    }
}
