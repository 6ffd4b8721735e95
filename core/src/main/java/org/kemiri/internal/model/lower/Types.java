package org.kemiri.internal.model.lower;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Type;

/** How Stan's types map to tensors. An array of tuples is held as a tuple of arrays, and a complex value as its two parts. */
final class Types {
    private Types() {}

    /** The numeric types that make up a type, in order: {@code array[] tuple(int, vector)} has two. */
    static List<Type> parts(Type type) {
        if (type.isComplex()) {
            return List.of(type.realPart(), type.realPart());
        }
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

    /** The parts of a value once it is promoted. {@code imaginary} gives the part that joins each one that becomes complex. */
    static <T> List<T> promoted(List<T> parts, Expr.Promote promote, UnaryOperator<T> imaginary) {
        List<T> all = new ArrayList<>();
        promote(parts.iterator(), promote.value().type(), promote.type(), imaginary, all);
        return all;
    }

    private static <T> void promote(Iterator<T> parts, Type from, Type to, UnaryOperator<T> imaginary, List<T> all) {
        if (from.leaf() instanceof Type.Tuple given && to.leaf() instanceof Type.Tuple wanted) {
            for (int slot = 0; slot < given.slots().size(); slot++) {
                promote(parts, given.slots().get(slot), wanted.slots().get(slot), imaginary, all);
            }
            return;
        }
        T real = parts.next();
        all.add(real);
        if (to.isComplex()) {
            all.add(from.isComplex() ? parts.next() : imaginary.apply(real));
        }
    }

    static org.kemiri.internal.ir.Type element(Type part) {
        return part.isIntegral() ? org.kemiri.internal.ir.Type.INT : org.kemiri.internal.ir.Type.REAL;
    }
}
