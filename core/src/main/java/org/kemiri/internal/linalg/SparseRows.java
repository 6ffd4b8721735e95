package org.kemiri.internal.linalg;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Reductions;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Sizes;
import org.kemiri.internal.tensor.Tensor;

/**
 * A matrix in compressed sparse row form, with positions counted from 1 as in Stan.
 *
 * @param values the elements that are not zero, row by row
 * @param columns the column of each value
 * @param starts where each row starts among the values, then one past their end
 */
public record SparseRows(Tensor values, Tensor columns, Tensor starts) {
    public static SparseRows of(Builder builder, Tensor dense) {
        Tensor matrix = dense.stored(builder);
        List<Node> count = List.of(Reductions.sum(builder, matrix.map(Type.INT, value -> value.ne(0))));
        Tensor values = Tensor.allocate(builder, "values", Type.REAL, count, 0);
        Tensor columns = Tensor.allocate(builder, "columns", Type.INT, count, 0);
        Tensor starts = Tensor.allocate(
                builder, "starts", Type.INT, List.of(matrix.size(0).plus(1)), 1);
        Variable filled = builder.cell("filled", Node.of(0));
        builder.loop(matrix.size(0), row -> {
            builder.loop(matrix.size(1), column -> {
                Node value = matrix.at(builder, row, column);
                builder.ifThen(value.ne(0), () -> {
                    List<Node> next = List.of(builder.get(filled));
                    values.set(builder, next, value);
                    columns.set(builder, next, column.plus(1));
                    builder.add(filled, Node.of(1));
                });
            });
            starts.set(builder, List.of(row.plus(1)), builder.get(filled).plus(1));
        });
        return new SparseRows(values, columns, starts);
    }

    public Tensor times(Builder builder, String function, Node height, Node width, Tensor vector) {
        Sizes.equal(builder, function, "the number of columns", width, "the vector's size", vector.size(0));
        check(builder, function, height, width);
        Tensor stored = vector.stored(builder);
        Tensor products =
                values.zip(Type.REAL, columns, (value, column) -> value.times(stored.at(builder, column.minus(1))));
        return Shapes.vector(height, (b, row) -> Reductions.sum(b, row(b, products, row)))
                .copy(builder);
    }

    public Tensor toDense(Builder builder, String function, Node height, Node width) {
        check(builder, function, height, width);
        Tensor dense = Tensor.allocate(builder, "dense", Type.REAL, List.of(height, width), 0);
        builder.loop(height, row -> {
            Tensor rowValues = row(builder, values, row);
            Tensor rowColumns = row(builder, columns, row);
            builder.loop(
                    rowValues.size(0),
                    k -> dense.set(
                            builder, List.of(row, rowColumns.at(builder, k).minus(1)), rowValues.at(builder, k)));
        });
        return dense;
    }

    private Tensor row(Builder builder, Tensor entries, Node row) {
        Node start = starts.at(builder, row);
        return entries.range(0, start.minus(1), starts.at(builder, row.plus(1)).minus(start));
    }

    private void check(Builder builder, String function, Node height, Node width) {
        Sizes.atLeast(builder, function, "the number of rows", height, 0);
        Sizes.atLeast(builder, function, "the number of columns", width, 0);
        Sizes.equal(builder, function, "the size of u", starts.size(0), "one more than the rows", height.plus(1));
        Sizes.equal(builder, function, "the size of w", values.size(0), "that of v", columns.size(0));
        Node used = starts.at(builder, height).minus(1);
        Sizes.equal(builder, function, "the size of w", values.size(0), "one less than the end of u", used);
        builder.loop(height, row -> {
            Node start = starts.at(builder, row);
            builder.insist(
                    start.ge(1).and(start.le(starts.at(builder, row.plus(1)))),
                    "{}: u must be positive and never fall, but u[{}] is {}",
                    function,
                    row.plus(1),
                    start);
        });
        builder.loop(columns.size(0), k -> {
            Node column = columns.at(builder, k);
            builder.insist(
                    column.ge(1).and(column.le(width)),
                    "{}: v[{}] is {}, outside 1:{}",
                    function,
                    k.plus(1),
                    column,
                    width);
        });
    }
}
