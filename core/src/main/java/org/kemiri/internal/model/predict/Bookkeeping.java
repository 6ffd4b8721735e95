package org.kemiri.internal.model.predict;

import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.kemiri.internal.model.analysis.Dependencies;
import org.kemiri.internal.model.builtin.Builtin;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.UserFunction;
import org.kemiri.internal.model.tree.Variable;

/**
 * The integers by which a program finds its way among the rows in hand: positions, lengths, guards, and the counts that
 * a distribution takes. New rows need them afresh, whereas any other integer that sums up the rows is like a mean.
 */
final class Bookkeeping {
    private final Dependencies dependencies;
    private final Set<Expr> marked = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<Variable> variables = new HashSet<>();

    /**
     * @param isRowwise whether a statement runs for each row or group, so that its condition is no mere guard
     * @param isAlongRows whether a dimension of an expression is; positions in any other have their meaning from the fit
     */
    Bookkeeping(
            List<Stmt> statements,
            Dependencies dependencies,
            Predicate<Stmt> isRowwise,
            BiPredicate<Expr, Integer> isAlongRows) {
        this.dependencies = dependencies;
        Trees.visit(statements, statement -> {
            if (statement instanceof Stmt.Declare declare) {
                declare.sized().sizes().forEach(this::mark);
            } else if (Dependencies.isLoop(statement) || (statement instanceof Stmt.If && !isRowwise.test(statement))) {
                Trees.expressions(statement).forEach(this::mark);
            }
        });
        Trees.visitExpressions(statements, expr -> {
            if (expr instanceof Expr.Indexed indexed) {
                for (int i = 0; i < indexed.indices().size(); i++) {
                    if (isAlongRows.test(indexed.base(), i)) {
                        indexed.indices().get(i).children().forEach(this::mark);
                    }
                }
            } else if (expr instanceof Expr.Call call) {
                call.arguments().stream().filter(own -> steers(call, own)).forEach(this::mark);
            }
        });
    }

    boolean contains(Expr expr) {
        return marked.contains(expr);
    }

    private static boolean steers(Expr.Call call, Expr argument) {
        return call.suffix().takesBar()
                || call.callee() instanceof UserFunction
                || call.callee().name().startsWith("csr_")
                || (argument.type().isScalar()
                        && call.type().rank() > 0
                        && !(call.callee() instanceof Builtin builtin && builtin.isElementwise()));
    }

    private void mark(Expr expr) {
        if (!expr.type().isIntegral() || !marked.add(expr)) {
            return;
        }
        expr.children().forEach(this::mark);
        if (expr instanceof Expr.Read read && variables.add(read.variable())) {
            dependencies
                    .definitions(read.variable())
                    .forEach(definition -> Trees.expressions(definition).forEach(this::mark));
        }
    }
}
