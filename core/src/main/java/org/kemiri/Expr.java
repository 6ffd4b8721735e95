package org.kemiri;

import static org.kemiri.Implementation.LANGUAGE;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.spi.Language.Quantity;

/**
 * A symbolic quantity of a {@link Model}. One that a model has declared is also a <em>handle</em>: the key to its value
 * in data, draws and results. Immutable.
 */
public abstract sealed class Expr permits Formula, Ints, Index {
    final Quantity term;

    Expr(Quantity term) {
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

    final Quantity apply(String operation) {
        return LANGUAGE.apply(operation, term);
    }

    final Quantity apply(String operation, Expr other) {
        return LANGUAGE.apply(operation, term, termOf(other));
    }

    static <T> T present(@Nullable T handle) {
        if (handle == null) {
            throw LANGUAGE.mistake(
                    "a handle is null. Fields are set from the top down, so one that is reached through `this.` or a"
                            + " method before its own line is still null: declare it earlier");
        }
        return handle;
    }

    static Quantity termOf(Expr expr) {
        return present(expr).term;
    }

    static Quantity[] termsOf(Expr[] exprs) {
        return Arrays.stream(exprs).map(Expr::termOf).toArray(Quantity[]::new);
    }

    static List<Quantity> termsOf(List<? extends Expr> exprs) {
        return exprs.stream().map(Expr::termOf).toList();
    }

    static Quantity termOf(double constant) {
        return LANGUAGE.constant(constant, false);
    }
}
