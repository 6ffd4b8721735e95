package org.kemiri;

import org.kemiri.internal.dsl.Mistake;
import org.kemiri.internal.dsl.Term;
import org.kemiri.internal.ir.Type;

/**
 * A symbolic quantity of a {@link Model}. One that a model has declared is also a <em>handle</em>: the key to its value
 * in data, draws and results. Immutable.
 */
public abstract sealed class Expr permits Formula, Ints, Index {
    final Term term;

    Expr(Term term) {
        this.term = term;
    }

    /** @throws ModelException if this is an unnamed formula */
    public final String name() {
        String name = term.name();
        if (name == null) {
            throw new ModelException(term + " has no name, so no value is kept for it: declare it with derived(...)");
        }
        return name;
    }

    @Override
    public final String toString() {
        return term.toString();
    }

    static Term termOf(Expr expr) {
        return Mistake.ifNull(expr).term;
    }

    static Term termOf(double constant) {
        return Term.constant(Type.REAL, constant);
    }
}
