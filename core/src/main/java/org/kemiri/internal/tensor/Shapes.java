package org.kemiri.internal.tensor;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;

/** Rearranges elements. Wherever it can, a function gives a view or a recipe and stores nothing. */
public final class Shapes {
    private Shapes() {}

    public static Tensor vector(Node size, BiFunction<Builder, Node, Node> element) {
        return Tensor.of(Type.REAL, List.of(size), (builder, at) -> element.apply(builder, at.get(0)));
    }

    @FunctionalInterface
    public interface MatrixElement {
        Node at(Builder builder, Node row, Node column);
    }

    public static Tensor matrix(Node rows, Node columns, MatrixElement element) {
        return Tensor.of(Type.REAL, List.of(rows, columns), (builder, at) -> element.at(builder, at.get(0), at.get(1)));
    }

    /** A short vector of given values. */
    public static Tensor list(Builder builder, Type type, List<Node> values) {
        Tensor list = Tensor.allocate(builder, "list", type, List.of(Node.of(values.size())), 0);
        for (int i = 0; i < values.size(); i++) {
            list.set(builder, List.of(Node.of(i)), values.get(i));
        }
        return list;
    }

    public static Tensor filled(List<Node> sizes, Node value) {
        return Tensor.of(value.type(), sizes, (builder, at) -> value);
    }

    public static Tensor real(Tensor tensor) {
        return tensor.type() == Type.REAL ? tensor : tensor.map(Type.REAL, Node::toReal);
    }

    /** Reverses the order of the axes. */
    public static Tensor transpose(Tensor tensor) {
        Tensor.Storage storage = tensor.storage();
        List<Node> sizes = reversed(tensor.sizes());
        if (tensor.rank() < 2) {
            return tensor;
        } else if (storage == null) {
            return Tensor.of(tensor.type(), sizes, (builder, at) -> tensor.at(builder, reversed(at)));
        }
        return Tensor.view(sizes, new Tensor.Storage(storage.buffer(), storage.offset(), reversed(storage.strides())));
    }

    private static List<Node> reversed(List<Node> nodes) {
        List<Node> reversed = new ArrayList<>(nodes);
        Collections.reverse(reversed);
        return reversed;
    }

    /** The same elements under other sizes, the first index running fastest in both. */
    public static Tensor reshape(Builder builder, Tensor tensor, List<Node> sizes) {
        Tensor.Storage storage = tensor.storage();
        return storage != null
                        && isDense(builder, tensor.sizes(), storage.strides())
                        && !storage.offset().isConstant(0)
                ? Tensor.view(sizes, new Tensor.Storage(storage.buffer(), storage.offset(), Tensor.strides(sizes, 0)))
                : Tensor.packed(tensor.buffer(builder), sizes);
    }

    private static boolean isDense(Builder builder, List<Node> sizes, List<Node> strides) {
        List<Node> dense = Tensor.strides(sizes, 0);
        for (int axis = 0; axis < sizes.size(); axis++) {
            if (builder.place(dense.get(axis)) != builder.place(strides.get(axis))) {
                return false;
            }
        }
        return true;
    }

    /** A matrix filled with the elements of {@link #flatten}, by column if the condition holds and else by row. */
    public static Tensor fill(Builder builder, Tensor tensor, Node rows, Node columns, Node byColumn) {
        if (byColumn.isTrue().isConstant(1)) {
            return reshape(builder, tensor, List.of(rows, columns));
        }
        Node one = Node.of(1);
        List<Node> strides = List.of(Node.select(byColumn, one, columns), Node.select(byColumn, rows, one));
        return Tensor.view(List.of(rows, columns), new Tensor.Storage(tensor.buffer(builder), Node.of(0), strides));
    }

    /** All the elements along one axis, the first index running fastest. */
    public static Tensor flatten(Builder builder, Tensor tensor) {
        return tensor.rank() == 1 ? tensor : reshape(builder, tensor, List.of(tensor.length()));
    }

    /** Inserts an axis of size 1. */
    public static Tensor withAxis(Tensor tensor, int axis) {
        return withAxis(tensor, axis, Node.of(1));
    }

    /** Inserts an axis along which the elements repeat. */
    public static Tensor repeat(Builder builder, Tensor tensor, int axis, Node count) {
        return withAxis(tensor.stored(builder), axis, count);
    }

    private static Tensor withAxis(Tensor tensor, int axis, Node count) {
        List<Node> sizes = new ArrayList<>(tensor.sizes());
        sizes.add(axis, count);
        Tensor.Storage storage = tensor.storage();
        if (storage != null) {
            List<Node> strides = new ArrayList<>(storage.strides());
            strides.add(axis, Node.of(0));
            return Tensor.view(sizes, new Tensor.Storage(storage.buffer(), storage.offset(), strides));
        }
        return Tensor.of(tensor.type(), sizes, (builder, at) -> {
            List<Node> rest = new ArrayList<>(at);
            rest.remove(axis);
            return tensor.at(builder, rest);
        });
    }

    /** Joins along an axis. The other sizes must match, unless one side is empty along that axis. */
    public static Tensor append(Builder builder, String function, Tensor first, Tensor second, int axis) {
        Node firstIsEmpty = first.size(axis).eq(0);
        List<Node> sizes = new ArrayList<>();
        for (int other = 0; other < first.rank(); other++) {
            Node size = first.size(other);
            Node otherSize = second.size(other);
            if (other != axis) {
                builder.insist(
                        size.eq(otherSize).or(firstIsEmpty).or(second.size(axis).eq(0)),
                        "{}: the sizes in dimension {} must match, but are {} and {}",
                        function,
                        other + 1,
                        size,
                        otherSize);
            }
            sizes.add(other == axis ? size.plus(otherSize) : Node.select(firstIsEmpty, otherSize, size));
        }
        Tensor joined = Tensor.allocate(builder, function, first.type(), sizes, 0);
        joined.range(axis, Node.of(0), first.size(axis)).assign(builder, first);
        joined.range(axis, first.size(axis), second.size(axis)).assign(builder, second);
        return joined;
    }

    /** Reverses the first axis. */
    public static Tensor reverse(Tensor tensor) {
        Node last = tensor.size(0).minus(1);
        return Tensor.of(tensor.type(), tensor.sizes(), (builder, at) -> {
            List<Node> mirrored = new ArrayList<>(at);
            mirrored.set(0, last.minus(at.get(0)));
            return tensor.at(builder, mirrored);
        });
    }

    public static Tensor diagonal(Tensor matrix) {
        return vector(matrix.size(0).min(matrix.size(1)), (builder, i) -> matrix.at(builder, i, i));
    }

    public static Tensor identity(Node order) {
        return matrix(order, order, (builder, row, column) -> row.eq(column));
    }

    public static Tensor diagonalMatrix(Builder builder, Tensor diagonal) {
        Node order = diagonal.size(0);
        List<Node> sizes = Sizes.checkNew(builder, "a diagonal matrix", List.of(order, order));
        Tensor matrix = Tensor.allocate(builder, "diagonal", Type.REAL, sizes, 0);
        builder.loop(order, i -> matrix.set(builder, List.of(i, i), diagonal.at(builder, i)));
        return matrix;
    }

    /** The matrix with zeros above its diagonal. */
    public static Tensor lowerTriangle(Tensor matrix) {
        return matrix(
                matrix.size(0),
                matrix.size(1),
                (builder, row, column) -> Node.select(row.ge(column), matrix.at(builder, row, column), Node.of(0.0)));
    }

    /** The symmetric matrix that has this one's lower triangle. */
    public static Tensor mirrorLower(Builder builder, Tensor matrix) {
        Tensor stored = matrix.stored(builder);
        return matrix(
                matrix.size(0), matrix.size(1), (b, row, column) -> stored.at(b, row.max(column), row.min(column)));
    }
}
