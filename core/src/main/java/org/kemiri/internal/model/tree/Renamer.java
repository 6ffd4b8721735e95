package org.kemiri.internal.model.tree;

import java.util.HashMap;
import java.util.Map;

/** Copies statements, with other values in place of some variables. */
public class Renamer extends Rewriter {
    public final Map<Variable, Expr> values;

    public Renamer(Map<Variable, Expr> values) {
        this.values = new HashMap<>(values);
    }

    /** Makes later reads of {@code old} read {@code fresh}, and returns that. */
    protected final Variable rename(Variable old, Variable fresh) {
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
}
