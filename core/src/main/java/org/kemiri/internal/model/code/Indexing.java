package org.kemiri.internal.model.code;

import java.util.List;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Index;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Type;

/** The type rules of square brackets. */
public final class Indexing {
    private Indexing() {}

    public static Index index(Expr value) {
        if (value.type() == Type.INT) {
            return new Index.Single(value);
        }
        if (value.type().equals(Type.INT.array())) {
            return new Index.Multiple(value);
        }
        throw Diagnostic.error(value.span(), "an index must be int or array[] int, but this is " + value.type());
    }

    public static Expr of(Expr base, List<Index> indices, Span span) {
        int rank = base.type().rank();
        if (indices.size() > rank) {
            String takes = rank == 0 ? "no index" : rank == 1 ? "1 index" : "at most " + rank + " indices";
            throw Diagnostic.error(
                    span,
                    Diagnostic.quote(base.span()) + " is " + base.type() + ", which takes " + takes + ", not "
                            + indices.size());
        }
        return new Expr.Indexed(base, indices, type(base.type(), indices), span);
    }

    /** What one index picks from an array, or what all the indices pick from a vector or matrix. */
    public static Type element(Type container) {
        return container instanceof Type.Array array
                ? array.element()
                : container.isComplex() ? Type.COMPLEX : Type.REAL;
    }

    private static Type type(Type base, List<Index> indices) {
        if (indices.isEmpty()) {
            return base;
        }
        boolean dropsFirst = indices.get(0) instanceof Index.Single;
        if (base instanceof Type.Array array) {
            return type(array.element(), indices.subList(1, indices.size())).array(dropsFirst ? 0 : 1);
        }
        if (base.isComplex()) {
            return type(base.realPart(), indices).asComplex();
        }
        if (base.isVector()) {
            return dropsFirst ? Type.REAL : base;
        }
        if (indices.size() == 2 && indices.get(1) instanceof Index.Single) {
            return dropsFirst ? Type.REAL : Type.VECTOR;
        }
        return dropsFirst ? Type.ROW_VECTOR : Type.MATRIX;
    }
}
