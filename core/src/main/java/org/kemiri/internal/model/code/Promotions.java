package org.kemiri.internal.model.code;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Type;

/** Stan's only conversions: from int to real to complex, through arrays and tuples. */
public final class Promotions {
    private Promotions() {}

    /** The value as a type that it is known to promote to. */
    public static Expr promote(Expr value, Type wanted) {
        if (value.type().equals(wanted)) {
            return value;
        }
        return value instanceof Expr.IntLiteral literal && wanted == Type.REAL
                ? new Expr.RealLiteral(literal.value(), literal.span())
                : new Expr.Promote(value, wanted);
    }

    /** The value as the wanted type, or an error that says {@code what} must have that type. */
    public static Expr require(Expr value, Type wanted, String what) {
        if (!value.type().promotesTo(wanted)) {
            throw Diagnostic.error(
                    value.span(),
                    what + " must be " + wanted + ", but this is " + value.type() + advice(value.type(), wanted));
        }
        return promote(value, wanted);
    }

    /** The least type that both promote to, or null. */
    public static @Nullable Type common(Type a, Type b) {
        if (a instanceof Type.Array first && b instanceof Type.Array second) {
            Type element = common(first.element(), second.element());
            return element == null ? null : element.array();
        }
        if (a instanceof Type.Tuple first && b instanceof Type.Tuple second) {
            if (first.slots().size() != second.slots().size()) {
                return null;
            }
            List<Type> slots = new ArrayList<>();
            for (int i = 0; i < first.slots().size(); i++) {
                Type slot = common(first.slots().get(i), second.slots().get(i));
                if (slot == null) {
                    return null;
                }
                slots.add(slot);
            }
            return new Type.Tuple(slots);
        }
        return a.promotesTo(b) ? b : b.promotesTo(a) ? a : null;
    }

    /** A line on how to convert, where Stan has a way. */
    public static String advice(Type found, Type wanted) {
        if (found.isComplex() && found.realPart().equals(wanted)) {
            return "\nTake get_real(z), get_imag(z) or abs(z).";
        }
        if (found.isVector() && wanted.isVector()) {
            return "\nTranspose it with '.";
        }
        if (wanted.isVector() && found.isScalar()) {
            return "\nRepeat it with rep_" + wanted + "(x, n).";
        }
        if (found.rank() == 1 && found.isNumeric() && wanted.isVector()) {
            return "\nConvert it with to_" + wanted + "(x).";
        }
        if (found.isVector() && wanted.equals(Type.REAL.array())) {
            return "\nConvert it with to_array_1d(x).";
        }
        return found == Type.REAL && wanted == Type.INT
                ? "\nA real never becomes an int by itself; to_int(x) converts data."
                : "";
    }
}
