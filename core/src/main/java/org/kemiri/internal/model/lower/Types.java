package org.kemiri.internal.model.lower;

import java.util.ArrayList;
import java.util.List;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Type;

/** How Stan's types map to tensors. An array of tuples is held as a tuple of arrays. */
final class Types {
    private Types() {}

    /** The types without tuples that make up a type, in order: {@code array[] tuple(int, vector)} has two. */
    static List<Type> parts(Type type) {
        if (!(type.leaf() instanceof Type.Tuple tuple)) {
            return type == Type.VOID ? List.of() : List.of(type);
        }
        List<Type> parts = new ArrayList<>();
        for (Type slot : tuple.slots()) {
            parts.addAll(parts(slot.array(type.arrayRank())));
        }
        return parts;
    }

    /** Those of a tuple's parts that belong to one slot. */
    static <T> List<T> slot(List<T> parts, Expr.Slot slot) {
        int first = 0;
        for (Type earlier : ((Type.Tuple) slot.tuple().type()).slots().subList(0, slot.slot())) {
            first += parts(earlier).size();
        }
        return parts.subList(first, first + parts(slot.type()).size());
    }

    static org.kemiri.internal.ir.Type element(Type part) {
        return part.isIntegral() ? org.kemiri.internal.ir.Type.INT : org.kemiri.internal.ir.Type.REAL;
    }
}
