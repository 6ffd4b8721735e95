package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.List;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.linalg.Factorizations;
import org.kemiri.internal.linalg.Products;
import org.kemiri.internal.tensor.Reductions;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Tensor;

/** The operations on terms that treat a matrix as more than its elements. */
final class MatrixFormulas {
    static final String AT_COLUMNS = "at_columns";
    private static final String CHOLESKY = "cholesky";

    private MatrixFormulas() {}

    static Term product(Term matrix, Term other) {
        Axis inner = matrix.axes().get(1);
        if (other.axes().get(0) != inner) {
            throw Formulas.mismatch("a matrix product", matrix, other);
        }
        List<Axis> axes = new ArrayList<>(other.axes());
        axes.set(0, matrix.axes().get(0));
        return Term.of(
                        "product",
                        Type.REAL,
                        axes,
                        List.of(matrix, other),
                        (builder, in) -> Products.multiply(builder, "times", in.get(0), in.get(1)))
                .spanning(List.of(inner));
    }

    /** For each row, the element in the column that {@code index} gives, which points into {@code range}. */
    static Term gatherColumns(Term matrix, Term index, Axis range) {
        if (matrix.axes().get(1) != range) {
            throw Mistake.of(index + " points into " + range + ", but the columns that it should choose from lie along "
                    + matrix.axes().get(1));
        } else if (matrix.axes().get(0) != index.axes().get(0)) {
            throw Mistake.of("at(rows, columns) needs two indices along the same dim, but the first lies along "
                    + matrix.axes().get(0) + ", and " + index + " along "
                    + index.axes().get(0));
        } else if (matrix.axes().get(0) == range) {
            throw Mistake.of("at(rows, columns) cannot take columns along " + range + ", the dim of its indices");
        }
        return Term.of(
                AT_COLUMNS,
                Type.REAL,
                index.axes(),
                List.of(matrix, index),
                (builder, in) -> Shapes.vector(
                        in.get(1).size(0),
                        (b, row) -> in.get(0).at(b, row, in.get(1).at(b, row))));
    }

    static Term transpose(Term matrix) {
        List<Axis> axes = List.of(matrix.axes().get(1), matrix.axes().get(0));
        return Term.of("transpose", Type.REAL, axes, List.of(matrix), (builder, in) -> Shapes.transpose(in.get(0)));
    }

    static Term rowSums(Term matrix) {
        return Formulas.whole("row_sums", matrix, matrix.axes().subList(0, 1), (b, x) -> Reductions.rowSums(x))
                .spanning(matrix.axes().subList(1, 2));
    }

    static Term scaleRows(Term matrix, Term scales) {
        if (!scales.axes().equals(matrix.axes().subList(0, 1))) {
            throw Formulas.mismatch("scaleRows", matrix, scales);
        }
        return Term.of(
                "scale_rows",
                Type.REAL,
                matrix.axes(),
                List.of(scales, matrix),
                (builder, in) -> Products.scaleRows(builder, "scaleRows", in.get(0), in.get(1)));
    }

    static Term plusDiagonal(Term matrix, Term addend) {
        if (!At.fits(addend.axes(), square("plusDiagonal", matrix).subList(0, 1))) {
            throw Formulas.mismatch("plusDiagonal", matrix, addend);
        }
        return Term.of(
                "plus_diagonal",
                Type.REAL,
                matrix.axes(),
                List.of(matrix, addend),
                (builder, in) -> Products.addToDiagonal(builder, "plusDiagonal", in.get(0), Shapes.real(in.get(1))));
    }

    static Term cholesky(Term matrix) {
        return Formulas.whole(
                CHOLESKY,
                matrix,
                square("a Cholesky factorisation", matrix),
                (builder, x) -> Factorizations.cholesky(builder, "cholesky", matrix.toString(), x));
    }

    static boolean mayReject(Term term) {
        return term.applies(CHOLESKY);
    }

    static Term differences(Term vector) {
        Axis axis = vector.axes().get(0);
        return Formulas.whole("differences", vector, List.of(axis, axis), (builder, x) -> {
            Tensor stored = x.stored(builder);
            return Shapes.matrix(
                    x.size(0), x.size(0), (b, i, j) -> stored.at(b, i).minus(stored.at(b, j)));
        });
    }

    static List<Axis> square(String operation, Term matrix) {
        if (matrix.axes().get(0) != matrix.axes().get(1)) {
            throw Mistake.of(operation + " needs the same dim twice, but " + matrix + " lies along " + matrix.axes());
        }
        return matrix.axes();
    }
}
