package org.kemiri.internal.model.derive;

import static org.kemiri.internal.model.tree.Operator.ADD;
import static org.kemiri.internal.model.tree.Operator.DIVIDE;
import static org.kemiri.internal.model.tree.Operator.MULTIPLY;
import static org.kemiri.internal.model.tree.Operator.SUBTRACT;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.code.Overloads;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Rewriter;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.Variable;

/**
 * Writes a chance that an outcome picks from a table, as in {@code log(emission[k, y[t]])}, as a call of a density. Each
 * rewriting is an identity, whatever the table sums to.
 */
final class Categories extends Rewriter {
    private final Collection<Variable> outcomes;
    private final Overloads overloads;

    Categories(Collection<Variable> outcomes, Overloads overloads) {
        this.outcomes = outcomes;
        this.overloads = overloads;
    }

    @Override
    public Expr expression(Expr expr) {
        if (Stream.of("log", "add", "multiply").noneMatch(expr::calls)) {
            return super.expression(expr);
        }
        return Trees.mapChildren(expr, part -> {
            Expr table = table(part);
            if (table == null) {
                return expression(part);
            }
            var code = new Code(overloads, part.span());
            Expr category = part.children().get(part.children().size() - 1);
            boolean isLogged = expr.calls("add");
            Expr total = code.call(isLogged ? "log_sum_exp" : "sum", table);
            Expr chances =
                    isLogged ? code.call("exp", code.apply(table, SUBTRACT, total)) : code.apply(table, DIVIDE, total);
            Expr density = code.call("categorical_lpmf", category, chances);
            return isLogged ? code.apply(density, ADD, total) : code.apply(code.call("exp", density), MULTIPLY, total);
        });
    }

    /** The vector of which an outcome picks this element, or null. */
    private @Nullable Expr table(Expr element) {
        if (!(element instanceof Expr.Indexed indexed) || element.type() != Type.REAL) {
            return null;
        }
        List<Expr> parts = element.children();
        List<Expr> leading = parts.subList(0, parts.size() - 1);
        if (!outcomes.contains(Trees.root(parts.get(parts.size() - 1)))
                || !Collections.disjoint(Trees.reads(leading), outcomes)) {
            return null;
        }
        var code = new Code(overloads, element.span());
        return code.call("to_vector", code.at(indexed.base(), leading.subList(1, leading.size())));
    }
}
