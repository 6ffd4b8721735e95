package org.kemiri.internal.tensor;

import java.util.List;
import java.util.function.BinaryOperator;
import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;

/** Sums, extremes and moments over all the elements of a tensor, and the vectors that are built from them. */
public final class Reductions {
    private Reductions() {}

    /** Of the elements' type. */
    public static Node sum(Builder builder, Tensor values) {
        Variable sum = builder.cell("sum", Node.constant(values.type(), 0));
        Tensor.forEachIndex(builder, values.sizes(), at -> builder.add(sum, values.at(builder, at)));
        return builder.get(sum);
    }

    public static Node product(Builder builder, Tensor values) {
        return fold(builder, values, 1, Node::times);
    }

    /** Of no reals, it is minus infinity. */
    public static Node max(Builder builder, Tensor values) {
        return fold(builder, values, Double.NEGATIVE_INFINITY, Node::max);
    }

    /** Of no reals, it is infinity. */
    public static Node min(Builder builder, Tensor values) {
        return fold(builder, values, Double.POSITIVE_INFINITY, Node::min);
    }

    private static Node fold(Builder builder, Tensor values, double start, BinaryOperator<Node> step) {
        Variable result = builder.cell("fold", Node.constant(values.type(), start));
        Tensor.forEachIndex(builder, values.sizes(), at -> {
            Node value = values.at(builder, at);
            builder.set(result, step.apply(builder.get(result), value));
        });
        return builder.get(result);
    }

    public static Node sumOfSquares(Builder builder, Tensor values) {
        return sum(builder, squares(values));
    }

    public static Tensor squares(Tensor values) {
        return values.map(Type.REAL, Node::square);
    }

    public static Node sumOfLogs(Builder builder, Tensor values) {
        return sum(builder, values.map(Type.REAL, Node::log));
    }

    public static Node dot(Builder builder, String function, Tensor left, Tensor right) {
        Sizes.same(builder, function, left, right);
        return sum(builder, left.zip(Type.REAL, right, Node::times));
    }

    /** The dot product of each row of one matrix with the same row of the other. */
    public static Tensor rowDots(Builder builder, String function, Tensor left, Tensor right) {
        Sizes.same(builder, function, left, right);
        return rowSums(left.zip(Type.REAL, right, Node::times));
    }

    public static Tensor rowSums(Tensor matrix) {
        return Shapes.vector(matrix.size(0), (builder, row) -> sum(builder, matrix.slice(0, row)));
    }

    public static Node squaredDistance(Builder builder, String function, Tensor left, Tensor right) {
        Sizes.same(builder, function, left, right);
        return sumOfSquares(builder, left.zip(Type.REAL, right, Node::minus));
    }

    public static Node mean(Builder builder, String function, Tensor values) {
        Node count = Sizes.atLeast(builder, function, "the number of elements", values.length(), 1);
        return sum(builder, Shapes.real(values)).div(count);
    }

    /** Divides by one less than the count; of one element, it is 0. */
    public static Node variance(Builder builder, String function, Tensor values) {
        Tensor stored = values.stored(builder);
        Node mean = mean(builder, function, stored);
        Node squares = sumOfSquares(builder, stored.map(Type.REAL, value -> value.minus(mean)));
        return squares.div(values.length().minus(1).max(1));
    }

    /** The square root of a sum of squares, whose derivative at zero is taken to be zero. */
    public static Node root(Node squares) {
        return Node.select(squares.eq(0), Node.of(0.0), squares.sqrt());
    }

    public static Tensor cumulativeSum(Builder builder, Tensor values) {
        Tensor sums = Tensor.allocate(builder, "sums", values.type(), values.sizes(), 0);
        Variable sum = builder.cell("sum", Node.constant(values.type(), 0));
        builder.loop(values.size(0), i -> {
            builder.add(sum, values.at(builder, i));
            sums.set(builder, List.of(i), builder.get(sum));
        });
        return sums;
    }

    public static Node logSumExp(Builder builder, Tensor values) {
        Tensor stored = values.stored(builder);
        Node largest = largest(builder, stored);
        Node logTotal = logSumOfSmall(builder, shifted(stored, largest));
        return Node.apply(
                Basic.LOG_TOTAL,
                Node.select(largest.isFinite(), largest.plus(logTotal), largest),
                largest,
                stored.length());
    }

    public static Tensor softmax(Builder builder, Tensor values) {
        Tensor weights = belowLargest(builder, values).map(Type.REAL, Node::exp).copy(builder);
        Node total = sum(builder, weights);
        return weights.map(Type.REAL, weight -> weight.div(total));
    }

    public static Tensor logSoftmax(Builder builder, Tensor values) {
        Tensor shifted = belowLargest(builder, values).copy(builder);
        Node logTotal = logSumOfSmall(builder, shifted);
        return shifted.map(Type.REAL, value -> value.minus(logTotal));
    }

    /**
     * The values less their largest, for a result that no shift changes. This shift has a derivative, so that of the
     * largest value comes as minus the sum of the others', which keeps digits that 1 - p would lose.
     */
    private static Tensor belowLargest(Builder builder, Tensor values) {
        Tensor stored = values.stored(builder);
        Tensor gaps = shifted(stored, largest(builder, stored));
        Node zero = sum(builder, gaps.map(Type.REAL, gap -> Node.select(gap.eq(0), gap, Node.of(0.0))));
        return gaps.map(Type.REAL, gap -> gap.minus(zero));
    }

    /** A shift that keeps exponentials in range. It cancels from results, so it needs no derivative. */
    private static Node largest(Builder builder, Tensor values) {
        return max(builder, Shapes.real(values).map(Type.REAL, Node::detached));
    }

    private static Tensor shifted(Tensor values, Node largest) {
        Node shift = Node.select(largest.isFinite(), largest, Node.of(0.0));
        return values.map(Type.REAL, value -> value.minus(shift));
    }

    /** Of values whose largest is 0. The terms of 1 are counted apart, so that they swamp none of the others. */
    private static Node logSumOfSmall(Builder builder, Tensor values) {
        Variable extraOnes = builder.cell("ones", Node.of(-1.0));
        Node fractions = sum(builder, values.map(Type.REAL, value -> {
            Node term = value.exp();
            Node one = term.ge(Node.of(1.0)).toReal();
            builder.add(extraOnes, one);
            return term.minus(one);
        }));
        return fractions.plus(builder.get(extraOnes)).log1p();
    }
}
