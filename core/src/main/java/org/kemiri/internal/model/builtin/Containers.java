package org.kemiri.internal.model.builtin;

import java.util.ArrayList;
import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Sizes;
import org.kemiri.internal.tensor.Tensor;

/** Sizes, parts, conversions and joins of containers. */
final class Containers implements Section {
    @Override
    public String table() {
        return """
            size: any => int
            num_elements: M => int; T[] => int
            dims: any => int[]
            rows cols: M => int
            head tail: V, int => V; T[], int => T[]
            segment: V, int, int => V; T[], int, int => T[]
            reverse: V => V; T[] => T[]
            row: matrix, int => row_vector
            col: matrix, int => vector
            sub_row: matrix, int, int, int => row_vector
            sub_col: matrix, int, int, int => vector
            block: matrix, int, int, int, int => matrix
            diagonal: matrix => vector
            diag_matrix: vector => matrix
            symmetrize_from_lower_tri: matrix => matrix
            to_vector: M => vector; real[] => vector
            to_row_vector: M => row_vector; real[] => row_vector
            to_array_1d: M => real[]; S+ => S[]
            to_array_2d: matrix => real[][]
            to_matrix: M => matrix; row_vector[]|real[][] => matrix
            to_matrix: vector|row_vector|matrix|real[], int, int => matrix; vector|row_vector|matrix|real[], int, int, int => matrix
            append_array: T[], T[] => T[]
            append_row: real|vector, vector => vector; vector, real => vector; row_vector|matrix, row_vector|matrix => matrix
            append_col: real|row_vector, row_vector => row_vector; row_vector, real => row_vector; vector|matrix, vector|matrix => matrix
            """;
    }

    @Override
    public Tensor value(Call call) {
        Builder builder = call.builder();
        String name = call.name();
        Tensor x = call.get(0);
        return switch (name) {
            case "size" -> Tensor.scalar(call.type(0).arrayRank() > 0 ? x.size(0) : x.length());
            case "num_elements" -> Tensor.scalar(x.length());
            case "dims" -> Shapes.list(builder, call.elementType(), dimensions(call));
            case "rows" -> Tensor.scalar(call.matrix(0).size(0));
            case "cols" -> Tensor.scalar(call.matrix(0).size(1));
            case "head" -> Sizes.range(builder, name, x, 0, Node.of(1), call.scalar(1));
            case "tail" ->
                Sizes.range(builder, name, x, 0, x.size(0).minus(call.scalar(1)).plus(1), call.scalar(1));
            case "segment" -> range(call, x, 0, 1, 2);
            case "reverse" -> Shapes.reverse(x);
            case "row" -> slice(call, 0, 1);
            case "col" -> slice(call, 1, 1);
            case "sub_row" -> range(call, slice(call, 0, 1), 0, 2, 3);
            case "sub_col" -> range(call, slice(call, 1, 2), 0, 1, 3);
            case "block" -> range(call, range(call, x, 0, 1, 3), 1, 2, 4);
            case "diagonal" -> Shapes.diagonal(x);
            case "diag_matrix" -> Shapes.diagonalMatrix(builder, x);
            case "symmetrize_from_lower_tri" -> {
                Sizes.square(builder, name, x);
                yield Shapes.mirrorLower(builder, x);
            }
            case "to_vector", "to_row_vector" -> Shapes.flatten(builder, x);
            case "to_array_1d" -> Shapes.flatten(builder, call.type(0) == Type.MATRIX ? x : Shapes.transpose(x));
            case "to_array_2d" -> x;
            case "to_matrix" -> call.count() == 1 ? call.matrix(0) : refill(call);
            case "append_array", "append_row" -> append(call, 0);
            case "append_col" -> append(call, 1);
            default -> throw call.unknown();
        };
    }

    /** A vector counts as a matrix of one column. */
    private static List<Node> dimensions(Call call) {
        List<Node> sizes = new ArrayList<>(call.get(0).sizes());
        Type leaf = call.type(0).leaf();
        if (leaf.isVector()) {
            sizes.add(sizes.size() - (leaf == Type.VECTOR ? 0 : 1), Node.of(1));
        }
        return sizes;
    }

    private static Tensor slice(Call call, int axis, int index) {
        return Sizes.slice(call.builder(), call.name(), call.get(0), axis, call.scalar(index));
    }

    private static Tensor range(Call call, Tensor x, int axis, int first, int count) {
        return Sizes.range(call.builder(), call.name(), x, axis, call.scalar(first), call.scalar(count));
    }

    private static Tensor refill(Call call) {
        Builder builder = call.builder();
        List<Node> sizes = Sizes.checkNew(builder, call.name(), List.of(call.scalar(1), call.scalar(2)));
        Sizes.equal(
                builder,
                call.name(),
                "rows times columns",
                Tensor.product(sizes),
                "the elements",
                call.get(0).length());
        Node byColumn = call.count() == 3 ? Node.of(1) : call.scalar(3);
        return Shapes.fill(builder, call.get(0), sizes.get(0), sizes.get(1), byColumn);
    }

    private static Tensor append(Call call, int axis) {
        if (call.callee().result() == Type.MATRIX) {
            Tensor first = call.matrix(0);
            Tensor second = call.matrix(1);
            String what = axis == 0 ? "columns" : "rows";
            Sizes.equal(
                    call.builder(),
                    call.name(),
                    "the first's " + what,
                    first.size(1 - axis),
                    "the second's",
                    second.size(1 - axis));
            return Shapes.append(call.builder(), call.name(), first, second, axis);
        }
        return Shapes.append(call.builder(), call.name(), elements(call.get(0)), elements(call.get(1)), 0);
    }

    private static Tensor elements(Tensor x) {
        return x.rank() == 0 ? Shapes.withAxis(x, 0) : x;
    }
}
