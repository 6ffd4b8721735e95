package org.kemiri.internal.transform;

import java.util.List;
import java.util.function.UnaryOperator;
import org.kemiri.Values;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.tensor.Inputs;
import org.kemiri.internal.tensor.Reductions;
import org.kemiri.internal.tensor.Tensor;

/**
 * Moves a stored draw back inside its constraint, where rounding can explain why it is not. Anything further out is left
 * for the constraint's check, and so are values that a user gave.
 */
public final class Rounding {
    /** The input that holds the relative error of the others. Stan reserves such names. */
    private static final String ERROR = "rounding__";

    private final Builder builder;
    private final Node error;

    private Rounding(Builder builder, Node error) {
        this.builder = builder;
        this.error = error;
    }

    /** The parameters of a draw, marked as having kept only so many digits. */
    public static Values mark(Values draw, int digits) {
        return draw.with(ERROR, 5 * Math.pow(10, -Math.min(digits, 14)));
    }

    /** Overwrites a stored value, if the inputs are marked. */
    public static void mend(Builder builder, Transform transform, Tensor value) {
        builder.ifThen(Inputs.isGiven(builder, ERROR), () -> {
            Rounding rounding = new Rounding(
                    builder, Inputs.read(builder, ERROR, Type.REAL, List.of()).at(builder));
            if (transform instanceof Bounds bounds) {
                rounding.bounded(bounds, value);
            } else if (transform instanceof Structure structure) {
                structure.forEachPart(builder, value, (at, part) -> rounding.structured(structure, part));
            }
        });
    }

    private void structured(Structure structure, Tensor part) {
        switch (structure) {
            case ORDERED, POSITIVE_ORDERED -> separate(part, structure == Structure.POSITIVE_ORDERED);
            case SIMPLEX -> normalise(part);
            case ROW_STOCHASTIC_MATRIX -> builder.loop(part.size(0), i -> normalise(part.slice(0, i)));
            case COLUMN_STOCHASTIC_MATRIX -> builder.loop(part.size(1), j -> normalise(part.slice(1, j)));
            case UNIT_VECTOR -> toUnitLength(part);
            case CHOLESKY_FACTOR_CORR -> builder.loop(part.size(0), i -> toUnitLength(part.slice(0, i)));
            case SUM_TO_ZERO_VECTOR -> centre(part, SumToZero.magnitude(builder, part));
            case SUM_TO_ZERO_MATRIX -> {
                Node magnitude = SumToZero.magnitude(builder, part);
                builder.loop(part.size(0), i -> centre(part.slice(0, i), magnitude));
                builder.loop(part.size(1), j -> centre(part.slice(1, j), magnitude));
            }
            case CORR_MATRIX, COV_MATRIX -> shrink(part);
            case NONE, CHOLESKY_FACTOR_COV -> {}
        }
    }

    private void bounded(Bounds bounds, Tensor value) {
        Tensor.forEachIndex(builder, value.sizes(), at -> {
            Node x = value.at(builder, at);
            if (bounds.lower() != null) {
                x = above(x, bounds.lower().at(builder, at).toReal());
            }
            if (bounds.upper() != null) {
                x = above(x.negate(), bounds.upper().at(builder, at).toReal().negate())
                        .negate();
            }
            value.set(builder, at, x);
        });
    }

    /** The bound may itself come from several rounded parameters. */
    private Node above(Node x, Node bound) {
        Node slack = error.times(x.abs().plus(1)).times(10);
        return Node.select(x.le(bound).and(x.ge(bound.minus(slack))), next(bound), x);
    }

    private static Node next(Node x) {
        return x.plus(x.abs().times(0x1p-51).max(Double.MIN_NORMAL));
    }

    /** Rounding makes ties, but never turns an order round. */
    private void separate(Tensor vector, boolean positive) {
        Tensor given = vector.copy(builder);
        builder.loop(vector.size(0), k -> {
            Node x = given.at(builder, k);
            Node first = positive ? Node.select(x.eq(0), next(x), x) : x;
            Node before = Part.shorter(k);
            Node later = Node.select(x.ge(given.at(builder, before)), x.max(next(vector.at(builder, before))), x);
            vector.set(builder, List.of(k), Node.select(k.eq(0), first, later));
        });
    }

    private void normalise(Tensor simplex) {
        Node sum = Reductions.sum(builder, simplex);
        replaceIf(sum.minus(1).abs().le(error), simplex, p -> Node.select(p.eq(0), next(p), p.div(sum)));
    }

    private void toUnitLength(Tensor vector) {
        Node length = Reductions.sumOfSquares(builder, vector).sqrt();
        replaceIf(length.minus(1).abs().le(error), vector, x -> x.div(length));
    }

    private void centre(Tensor vector, Node magnitude) {
        Node sum = Reductions.sum(builder, vector);
        replaceIf(sum.abs().le(error.times(magnitude).times(2)), vector, x -> x.minus(sum.div(vector.size(0))));
    }

    /** Rounding lowers no eigenvalue of the correlations by more than its error times their number. */
    private void shrink(Tensor matrix) {
        Node size = matrix.size(0);
        Tensor factor = Triangles.factor(builder, matrix);
        Node pivots = Reductions.sum(
                builder,
                Tensor.of(
                        Type.INT,
                        List.of(size),
                        (b, at) -> factor.at(b, at.get(0), at.get(0)).gt(0)));
        Node divisor = error.times(size).times(2).plus(1);
        builder.ifThen(
                pivots.lt(size),
                () -> Tensor.forEachIndex(builder, matrix.sizes(), at -> {
                    Node x = matrix.at(builder, at);
                    matrix.set(builder, at, Node.select(at.get(0).eq(at.get(1)), x, x.div(divisor)));
                }));
    }

    private void replaceIf(Node condition, Tensor vector, UnaryOperator<Node> change) {
        builder.ifThen(condition, () -> vector.assign(builder, vector.map(Type.REAL, change)));
    }
}
