package org.kemiri.internal.model.derive;

import java.util.List;
import org.kemiri.internal.model.tree.Constraint;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.SizedType;
import org.kemiri.internal.model.tree.Type;

/** Writes the type of a declaration with no constraint. */
final class Sized {
    private Sized() {}

    static SizedType of(Type type, List<Expr> sizes) {
        return type instanceof Type.Array array
                ? new SizedType.Array(sizes.get(0), of(array.element(), sizes.subList(1, sizes.size())))
                : new SizedType.Leaf(type, sizes, Constraint.Structure.NONE);
    }
}
