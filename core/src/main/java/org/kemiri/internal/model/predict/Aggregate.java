package org.kemiri.internal.model.predict;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.SizedType;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Variable;

/**
 * An expression that depends on all the positions of some axes at once, as {@code mean(x)} does.
 *
 * @param key the same for expressions that have the same value, in this program or another
 * @param loops those in whose passes it has different values
 * @param stored the type that holds all its values; null if it cannot be kept, as when it lies along its own axis
 * @param isStructural whether the parameters get their meaning from it, so that it must keep its fitted value
 * @param isCount whether it is a size, used as a number
 */
record Aggregate(
        String key,
        Expr expr,
        Set<String> axes,
        List<Stmt.For> loops,
        @Nullable SizedType stored,
        boolean isStructural,
        boolean isCount,
        boolean variesByDraw) {

    /** The place of this pass's value in a variable of the stored type. */
    Expr in(Variable store, Code code) {
        return code.at(
                code.read(store),
                loops.stream().map(loop -> code.read(loop.variable())).toList());
    }

    Stmt.Declare declare(Variable.Origin origin) {
        SizedType type = Objects.requireNonNull(stored);
        return new Stmt.Declare(
                new Variable(key, type.type(), origin, !variesByDraw, expr.span()), type, null, expr.span());
    }

    String describe() {
        return Diagnostic.quote(expr.span()) + " (" + expr.span() + ")";
    }
}
