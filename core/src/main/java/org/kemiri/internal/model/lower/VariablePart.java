package org.kemiri.internal.model.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.model.tree.Constraint;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.SizedType;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.tensor.Inputs;
import org.kemiri.internal.tensor.Tensor;

/**
 * One tensor of a declared variable.
 *
 * @param name the variable's, followed by a number for each tuple on the way, as in {@code t.2}
 * @param type with the dimensions of the arrays around those tuples, which {@code sizes} also start with
 */
record VariablePart(String name, Type type, List<Expr> sizes, Constraint constraint, Share share) {
    /** How much of a value the part is. Data and draws hold both parts of a complex one together, along a last axis of size 2. */
    enum Share {
        WHOLE,
        REAL,
        IMAGINARY
    }

    /** Makes a tensor for each entry that these parts have in data or draws, and gives each part its view of that. */
    static List<Tensor> views(
            List<VariablePart> parts, List<List<Node>> sizes, BiFunction<VariablePart, List<Node>, Tensor> entry) {
        List<Tensor> views = new ArrayList<>();
        while (views.size() < parts.size()) {
            VariablePart part = parts.get(views.size());
            List<Node> own = new ArrayList<>(sizes.get(views.size()));
            if (part.share == Share.WHOLE) {
                views.add(entry.apply(part, own));
            } else {
                own.add(Node.of(2));
                Tensor both = entry.apply(part, own);
                views.add(both.slice(both.rank() - 1, Node.of(0)));
                views.add(both.slice(both.rank() - 1, Node.of(1)));
            }
        }
        return views;
    }

    static List<VariablePart> of(Stmt.Declare declaration) {
        List<VariablePart> parts = new ArrayList<>();
        collect(declaration.variable().name(), declaration.sized(), List.of(), parts);
        return parts;
    }

    /** Its given value, as reals. */
    Tensor read(Builder builder, List<Node> own) {
        List<Tensor> views = views(
                List.of(this),
                List.of(own),
                (part, all) -> Inputs.read(builder, name, org.kemiri.internal.ir.Type.REAL, all));
        return views.get(share == Share.IMAGINARY ? 1 : 0);
    }

    /** Each size of its entry, as the program spells it. */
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
        if (share != Share.WHOLE) {
            spellings.add("2");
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
            Type type = leaf.type().realPart().array(outer.size());
            for (Share share : leaf.type().isComplex() ? List.of(Share.REAL, Share.IMAGINARY) : List.of(Share.WHOLE)) {
                parts.add(new VariablePart(name, type, sizes, leaf.constraint(), share));
            }
        }
    }
}
