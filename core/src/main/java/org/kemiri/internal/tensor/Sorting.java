package org.kemiri.internal.tensor;

import java.util.List;
import org.kemiri.internal.ir.Buffer;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Failure;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Routine;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;

/** Order statistics of a vector. A NaN rejects the point. */
public final class Sorting {
    private Sorting() {}

    /** The positions, from 0, of the elements in sorted order. Ties keep their order. */
    public static Tensor order(Builder builder, String function, Tensor values, boolean descending) {
        Variable order = Variable.buffer("order", Type.INT, Variable.Scope.LOCAL);
        builder.call(new Order(function, descending), List.of(), List.of(values.buffer(builder)), List.of(order));
        return Tensor.packed(order, values.sizes());
    }

    public static Tensor sort(Builder builder, String function, Tensor values, boolean descending) {
        Tensor stored = values.stored(builder);
        Tensor order = order(builder, function, stored, descending);
        return Tensor.of(values.type(), values.sizes(), (b, at) -> stored.at(b, order.at(b, at)));
    }

    /** How many elements are less than the one at {@code position}, which counts from 1. */
    public static Node rank(Builder builder, String function, Tensor values, Node position) {
        Node pivot = Sizes.slice(builder, function, values, 0, position).at(builder);
        return Reductions.sum(builder, values.map(Type.INT, value -> value.lt(pivot)));
    }

    /** Sample quantiles by linear interpolation: type 7 of Hyndman and Fan (1996). */
    public static Tensor quantiles(Builder builder, String function, Tensor values, Tensor probabilities) {
        Node last = Sizes.atLeast(builder, function, "the number of elements", values.size(0), 1)
                .minus(1);
        Tensor sorted = sort(builder, function, values, false);
        Tensor quantiles = Tensor.of(Type.REAL, probabilities.sizes(), (b, at) -> {
            Node p = probabilities.at(b, at);
            b.require(p.ge(0).and(p.le(1)), "{}: the probability must be between 0 and 1, but is {}", function, p);
            Node position = p.times(last);
            Node below = position.toInt().max(0).min(last);
            Node weight = position.minus(below);
            Node upper = sorted.at(b, below.plus(1).min(last));
            return weight.oneMinus().scale(sorted.at(b, below)).plus(weight.scale(upper));
        });
        return quantiles.copy(builder);
    }

    private record Order(String name, boolean descending) implements Routine {
        @Override
        public Worker newWorker() {
            return new MergeSort(name, descending ? -1 : 1);
        }
    }

    /** The JDK sorts indices by a key only by boxing them. */
    private static final class MergeSort implements Routine.Worker {
        private final String function;
        private final int sign;
        private final Buffer spare = new Buffer(Type.INT);

        MergeSort(String function, int sign) {
            this.function = function;
            this.sign = sign;
        }

        @Override
        public void forward(Routine.Operands operands) {
            Buffer keys = operands.input(0);
            int[] order = operands.output(0).resize(keys.length).ints;
            for (int i = 0; i < keys.length; i++) {
                if (Double.isNaN(keys.get(i))) {
                    throw new Failure(Check.REJECT, function + ": element " + (i + 1) + " is NaN");
                }
                order[i] = i;
            }
            sort(keys, order, spare.resize(keys.length).ints, 0, keys.length);
        }

        private void sort(Buffer keys, int[] order, int[] left, int from, int to) {
            if (to - from < 2) {
                return;
            }
            int middle = (from + to) >>> 1;
            sort(keys, order, left, from, middle);
            sort(keys, order, left, middle, to);
            System.arraycopy(order, from, left, from, middle - from);
            for (int i = from, j = middle, next = from; i < middle; next++) {
                boolean takeRight = j < to && sign * keys.get(order[j]) < sign * keys.get(left[i]);
                order[next] = takeRight ? order[j++] : left[i++];
            }
        }

        @Override
        public void backward(Routine.Operands operands) {}
    }
}
