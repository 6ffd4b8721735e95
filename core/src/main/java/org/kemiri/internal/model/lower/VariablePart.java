package org.kemiri.internal.model.lower;

import java.util.ArrayList;
import java.util.List;
import org.kemiri.internal.model.tree.Constraint;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.SizedType;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Type;

/**
 * One tensor of a declared variable.
 *
 * @param name the variable's, followed by a number for each tuple on the way, as in {@code t.2}
 * @param type with the dimensions of the arrays around those tuples, which {@code sizes} also start with
 */
record VariablePart(String name, Type type, List<Expr> sizes, Constraint constraint) {
    static List<VariablePart> of(Stmt.Declare declaration) {
        List<VariablePart> parts = new ArrayList<>();
        collect(declaration.variable().name(), declaration.sized(), List.of(), parts);
        return parts;
    }

    /** Each size as the program spells it. */
    List<String> spellings() {
        List<String> spellings = new ArrayList<>();
        for (Expr size : sizes) {
            spellings.add(
                    size instanceof Expr.Read read
                            ? read.variable().name()
                            : size instanceof Expr.IntLiteral number
                                    ? Integer.toString(number.value())
                                    : size.span().text());
        }
        return spellings;
    }

    private static void collect(String name, SizedType sized, List<Expr> outer, List<VariablePart> parts) {
        List<Expr> sizes = new ArrayList<>(outer);
        if (sized instanceof SizedType.Array array) {
            sizes.add(array.size());
            collect(name, array.element(), sizes, parts);
        } else if (sized instanceof SizedType.Tuple tuple) {
            for (int slot = 0; slot < tuple.slots().size(); slot++) {
                collect(name + "." + (slot + 1), tuple.slots().get(slot), sizes, parts);
            }
        } else if (sized instanceof SizedType.Leaf leaf) {
            sizes.addAll(leaf.sizes());
            parts.add(new VariablePart(name, leaf.type().array(outer.size()), sizes, leaf.constraint()));
        }
    }
}
