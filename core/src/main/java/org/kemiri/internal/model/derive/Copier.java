package org.kemiri.internal.model.derive;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Rewriter;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Variable;

/** Copies statements, with other values in place of some variables. */
class Copier extends Rewriter {
    final Map<Variable, Expr> values;
    private final boolean renames;

    /** @param renames whether the copy gets local variables of its own for those that it declares */
    Copier(Map<Variable, Expr> values, boolean renames) {
        this.values = new HashMap<>(values);
        this.renames = renames;
    }

    static Variable as(Variable.Origin origin, Variable old) {
        return new Variable(old.name(), old.type(), origin, origin == Variable.Origin.DATA, old.span());
    }

    @Override
    protected Variable introduce(Variable old) {
        if (!renames) {
            return old;
        }
        boolean isFixed = old.origin() == Variable.Origin.BOUND || old.origin() == Variable.Origin.FORMULA;
        Variable fresh = as(isFixed ? old.origin() : Variable.Origin.LOCAL, old);
        values.put(old, new Expr.Read(fresh, old.span()));
        return fresh;
    }

    @Override
    public Expr expression(Expr expr) {
        if (!(expr instanceof Expr.Read read)) {
            return super.expression(expr);
        }
        Expr value = values.getOrDefault(read.variable(), read);
        return value instanceof Expr.Read other ? new Expr.Read(other.variable(), read.span()) : value;
    }

    /** Statements in which some, at any depth, give way to lists of others. */
    static List<Stmt> replacing(List<Stmt> statements, IdentityHashMap<Stmt, List<Stmt>> replacements) {
        return replacing(statements, replacements, new IdentityHashMap<>());
    }

    /** The same, and some are preceded by others. */
    static List<Stmt> replacing(
            List<Stmt> statements,
            IdentityHashMap<Stmt, List<Stmt>> replacements,
            IdentityHashMap<Stmt, List<Stmt>> before) {
        List<Stmt> result = new ArrayList<>();
        for (Stmt statement : statements) {
            result.addAll(before.getOrDefault(statement, List.of()));
            List<Stmt> replacement = replacements.get(statement);
            if (replacement != null) {
                result.addAll(replacement);
            } else {
                result.add(Trees.mapNested(statement, inner -> replacing(inner, replacements, before)));
            }
        }
        return result;
    }
}
