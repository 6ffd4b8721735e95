package org.kemiri.internal.tensor;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;

/**
 * A rectangular container of any rank, indexed from 0 and without checks; a scalar has rank 0. It is a recipe: each
 * {@link #at} emits the code for one element, so elementwise work fuses and nothing is stored. Call {@link #stored}
 * first if the recipe draws random numbers, if elements will be read more than once, or if a variable that it reads is
 * about to change (then {@link #copy}).
 */
public final class Tensor {
    @FunctionalInterface
    public interface Element {
        Node at(Builder builder, List<Node> indices);
    }

    /** Where the elements of a tensor in memory lie. */
    public record Storage(Variable buffer, Node offset, List<Node> strides) {
        public Node address(List<Node> indices) {
            // The slowest axes come first, so that inner loops only add their own index.
            Node address = offset;
            for (int axis = indices.size() - 1; axis >= 0; axis--) {
                address = address.plus(indices.get(axis).times(strides.get(axis)));
            }
            return address;
        }
    }

    private final Type type;
    private final List<Node> sizes;
    private final Element element;
    private final @Nullable Storage storage;
    private final boolean packed;

    private Tensor(Type type, List<Node> sizes, Element element, @Nullable Storage storage, boolean packed) {
        this.type = type;
        this.sizes = List.copyOf(sizes);
        this.element = element;
        this.storage = storage;
        this.packed = packed;
    }

    public static Tensor scalar(Node value) {
        return of(value.type(), List.of(), (builder, indices) -> value);
    }

    public static Tensor of(Type type, List<Node> sizes, Element element) {
        return new Tensor(type, sizes, element, null, false);
    }

    /** Reads the buffer whenever an element is asked for, so it sees later writes. */
    public static Tensor view(List<Node> sizes, Storage storage) {
        return view(sizes, storage, false);
    }

    /** A whole buffer, the first index running fastest: the form that routines take and give. */
    public static Tensor packed(Variable buffer, List<Node> sizes) {
        return view(sizes, new Storage(buffer, Node.of(0), strides(sizes, 0)), true);
    }

    private static Tensor view(List<Node> sizes, Storage storage, boolean packed) {
        Element read = (builder, indices) -> builder.load(storage.buffer(), storage.address(indices));
        return new Tensor(storage.buffer().type(), sizes, read, storage, packed);
    }

    /** New packed storage. */
    public static Tensor allocate(Builder builder, String name, Type type, List<Node> sizes, double fill) {
        return packed(builder.buffer(name, type, product(sizes), fill), sizes);
    }

    /**
     * Dense strides in Stan's order: the first {@code arrayRank} axes with the last of them fastest, around blocks in
     * which the first index is fastest.
     */
    public static List<Node> strides(List<Node> sizes, int arrayRank) {
        Node[] strides = new Node[sizes.size()];
        Node stride = Node.of(1);
        for (int step = 0; step < strides.length; step++) {
            int axis = step < strides.length - arrayRank ? arrayRank + step : strides.length - 1 - step;
            strides[axis] = stride;
            stride = stride.times(sizes.get(axis));
        }
        return List.of(strides);
    }

    public static Node product(List<Node> sizes) {
        Node product = Node.of(1);
        for (Node size : sizes) {
            product = product.times(size);
        }
        return product;
    }

    /** Emits a loop nest over all indices, the first innermost. */
    public static void forEachIndex(Builder builder, List<Node> sizes, Consumer<List<Node>> body) {
        nest(builder, sizes, new Node[sizes.size()], sizes.size() - 1, body);
    }

    private static void nest(Builder builder, List<Node> sizes, Node[] indices, int axis, Consumer<List<Node>> body) {
        if (axis < 0) {
            body.accept(List.of(indices));
        } else {
            builder.loop(sizes.get(axis), index -> {
                indices[axis] = index;
                nest(builder, sizes, indices, axis - 1, body);
            });
        }
    }

    public Type type() {
        return type;
    }

    public int rank() {
        return sizes.size();
    }

    public List<Node> sizes() {
        return sizes;
    }

    public Node size(int axis) {
        return sizes.get(axis);
    }

    public Node length() {
        return product(sizes);
    }

    /** Null unless the tensor is a view of memory. */
    public @Nullable Storage storage() {
        return storage;
    }

    public Node at(Builder builder, Node... indices) {
        return at(builder, Arrays.asList(indices));
    }

    /** A scalar answers to any indices, which is all the broadcasting there is. */
    public Node at(Builder builder, List<Node> indices) {
        if (rank() > 0 && indices.size() != rank()) {
            throw new IllegalArgumentException(indices.size() + " indices for a tensor of rank " + rank());
        }
        return element.at(builder, rank() == 0 ? List.of() : indices).as(type);
    }

    /** Applies a function whose result has type {@code result} to each element. */
    public Tensor map(Type result, UnaryOperator<Node> function) {
        return of(result, sizes, (builder, indices) -> function.apply(at(builder, indices)));
    }

    /** Combines equal positions. Either side may be a scalar; the caller has checked the sizes. */
    public Tensor zip(Type result, Tensor other, BinaryOperator<Node> function) {
        return of(
                result,
                rank() > 0 ? sizes : other.sizes,
                (builder, indices) -> function.apply(at(builder, indices), other.at(builder, indices)));
    }

    /** Drops the first axes by fixing their indices. */
    public Tensor slice(List<Node> indices) {
        Tensor part = this;
        for (Node index : indices) {
            part = part.slice(0, index);
        }
        return part;
    }

    /** Drops an axis by fixing its index. A view stays a view. */
    public Tensor slice(int axis, Node index) {
        List<Node> rest = new ArrayList<>(sizes);
        rest.remove(axis);
        if (storage != null) {
            List<Node> strides = new ArrayList<>(storage.strides());
            Node offset = storage.offset().plus(index.times(strides.remove(axis)));
            return view(rest, new Storage(storage.buffer(), offset, strides));
        }
        return of(type, rest, (builder, indices) -> {
            List<Node> all = new ArrayList<>(indices);
            all.add(axis, index);
            return at(builder, all);
        });
    }

    /** Keeps {@code count} positions of an axis, starting at {@code from}. A view stays a view. */
    public Tensor range(int axis, Node from, Node count) {
        List<Node> shorter = new ArrayList<>(sizes);
        shorter.set(axis, count);
        if (storage != null) {
            Node offset = storage.offset().plus(from.times(storage.strides().get(axis)));
            return view(shorter, new Storage(storage.buffer(), offset, storage.strides()));
        }
        return of(type, shorter, (builder, indices) -> {
            List<Node> shifted = new ArrayList<>(indices);
            shifted.set(axis, indices.get(axis).plus(from));
            return at(builder, shifted);
        });
    }

    /** This tensor if it is in memory, else a copy. */
    public Tensor stored(Builder builder) {
        return storage != null && rank() > 0 ? this : copy(builder);
    }

    /** The values as they are now: a node for a scalar, otherwise new packed storage. */
    public Tensor copy(Builder builder) {
        return rank() == 0 ? scalar(at(builder)) : packedCopy(builder);
    }

    /** A buffer with exactly these elements, the first index fastest, for a routine to read. Copies only if it must. */
    public Variable buffer(Builder builder) {
        return (packed ? this : packedCopy(builder)).memory().buffer();
    }

    private Tensor packedCopy(Builder builder) {
        Tensor copy = allocate(builder, "temporary", type, sizes, 0);
        copy.assign(builder, this);
        return copy;
    }

    /** Writes one element of a view. */
    public void set(Builder builder, List<Node> indices, Node value) {
        builder.store(memory().buffer(), memory().address(indices), value);
    }

    /** Writes every element of a view, one at a time. The source has the same sizes or is a scalar. */
    public void assign(Builder builder, Tensor source) {
        forEachIndex(builder, sizes, indices -> set(builder, indices, source.at(builder, indices)));
    }

    private Storage memory() {
        if (storage == null) {
            throw new IllegalStateException("the tensor is not in memory");
        }
        return storage;
    }
}
