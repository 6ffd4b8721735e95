package org.kemiri.internal.model.lower;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.tensor.Tensor;

/** Storage in Stan's own order, in which each element of an array, such as {@code x[n]}, lies in one piece. */
final class Memory {
    private Memory() {}

    /** Storage for a container, filled as Stan fills what is not yet assigned. */
    static Tensor allocate(Builder builder, String name, Type type, List<Node> sizes, boolean shared) {
        Variable buffer =
                Variable.buffer(name, Types.element(type), shared ? Variable.Scope.SHARED : Variable.Scope.LOCAL);
        builder.allocate(buffer, Tensor.product(sizes), unassigned(type));
        return isPacked(type)
                ? Tensor.packed(buffer, sizes)
                : Tensor.view(sizes, new Tensor.Storage(buffer, Node.of(0), Tensor.strides(sizes, type.arrayRank())));
    }

    /** Whether Stan's order is also the one with the first index fastest. */
    static boolean isPacked(Type type) {
        return type.arrayRank() == 0 || type.rank() == 1;
    }

    static double unassigned(Type type) {
        return type.isIntegral() ? Integer.MIN_VALUE : Double.NaN;
    }

    /** The source must not read the destination. */
    static void copy(Builder builder, Tensor destination, Tensor source, int arrayRank) {
        forEachIndex(builder, destination.sizes(), arrayRank, indices -> {
            destination.set(builder, indices, source.at(builder, indices));
        });
    }

    /** Emits a loop nest that visits the elements in the order in which they lie. */
    static void forEachIndex(Builder builder, List<Node> sizes, int arrayRank, Consumer<List<Node>> body) {
        List<Node> fastestFirst = new ArrayList<>(sizes);
        Collections.reverse(fastestFirst.subList(0, arrayRank));
        Collections.rotate(fastestFirst, -arrayRank);
        Tensor.forEachIndex(builder, fastestFirst, counters -> {
            List<Node> indices = new ArrayList<>(counters);
            Collections.rotate(indices, arrayRank);
            Collections.reverse(indices.subList(0, arrayRank));
            body.accept(indices);
        });
    }
}
