package org.kemiri.internal.linalg;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Special;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.tensor.Reductions;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Sizes;
import org.kemiri.internal.tensor.Tensor;

/**
 * The covariance matrices of Gaussian processes. Points are a vector of numbers or the rows of a matrix; without {@code
 * others}, they are paired with themselves.
 */
public final class Covariances {
    /** A correlation that depends on distance alone. */
    public enum Kernel {
        SQUARED_EXPONENTIAL,
        EXPONENTIAL,
        MATERN_3_2,
        MATERN_5_2;

        private Node correlation(Node squaredDistance, Node lengthScale) {
            if (this == SQUARED_EXPONENTIAL) {
                return squaredDistance
                        .times(Node.of(-0.5).div(lengthScale.square()))
                        .exp();
            }
            double factor = Math.sqrt(this == EXPONENTIAL ? 1 : this == MATERN_3_2 ? 3 : 5);
            Node r = Reductions.root(squaredDistance).times(Node.of(factor).div(lengthScale));
            Node decay = r.negate().exp();
            return this == EXPONENTIAL
                    ? decay
                    : decay.times(
                            this == MATERN_3_2
                                    ? r.plus(1)
                                    : r.square().div(3).plus(r).plus(1));
        }
    }

    private final Builder builder;
    private final String function;
    private final Tensor points;
    private final @Nullable Tensor others;

    public Covariances(Builder builder, String function, Tensor points, @Nullable Tensor others) {
        this.builder = builder;
        this.function = function;
        this.points = rows(builder, function, points);
        this.others = others == null ? null : rows(builder, function, others);
        if (this.others != null) {
            Sizes.equal(builder, function, "the size of x1's points", this.points.size(1), "x2's", this.others.size(1));
        }
    }

    private static Tensor rows(Builder builder, String function, Tensor points) {
        Tensor stored = points.stored(builder);
        Tensor.forEachIndex(
                builder,
                stored.sizes(),
                at -> builder.require(
                        stored.at(builder, at).isNaN().not(),
                        "{}: point {} is NaN",
                        function,
                        at.get(0).plus(1)));
        return stored.rank() == 1 ? Shapes.withAxis(stored, 1) : stored;
    }

    /** {@code lengthScale} is a scalar, or has an element for each coordinate. */
    public Tensor stationary(Kernel kernel, Node magnitude, Tensor lengthScale) {
        Node variance = positive("the magnitude", magnitude).square();
        if (lengthScale.rank() == 0) {
            Node scale = positive("the length scale", lengthScale.at(builder));
            return pairwise(this::squaredDistance, d -> variance.times(kernel.correlation(d, scale)));
        }
        Sizes.equal(builder, function, "the length scales", lengthScale.size(0), "a point's size", points.size(1));
        Tensor scales = lengthScale
                .map(Type.REAL, scale -> positive("a length scale", scale))
                .copy(builder);
        return pairwise(
                (x, y) -> Reductions.sumOfSquares(
                        builder, x.zip(Type.REAL, y, Node::minus).zip(Type.REAL, scales, Node::div)),
                d -> variance.times(kernel.correlation(d, Node.of(1.0))));
    }

    public Tensor periodic(Node magnitude, Node lengthScale, Node period) {
        Node variance = positive("the magnitude", magnitude).square();
        Node rate = Node.of(-2.0).div(positive("the length scale", lengthScale).square());
        Node frequency = Node.of(Math.PI).div(positive("the period", period));
        return pairwise(this::squaredDistance, d -> {
            Node sine = Special.SIN.of(Reductions.root(d).times(frequency));
            return variance.times(sine.square().times(rate).exp());
        });
    }

    public Tensor dotProduct(Node interceptScale) {
        builder.require(
                interceptScale.ge(0).and(interceptScale.isFinite()),
                "{}: sigma must be finite and not negative, but is {}",
                function,
                interceptScale);
        return pairwise((x, y) -> Reductions.dot(builder, function, x, y), dot -> dot.plus(interceptScale.square()));
    }

    private Node positive(String what, Node value) {
        builder.require(value.gt(0), "{}: {} must be positive, but is {}", function, what, value);
        return value;
    }

    private Node squaredDistance(Tensor x, Tensor y) {
        return Reductions.sumOfSquares(builder, x.zip(Type.REAL, y, Node::minus));
    }

    /**
     * The measure of each pair usually depends on data alone, so it has a loop of its own, which can move to bind time.
     * That leaves one flat loop for the covariances, over half the matrix if it is symmetric.
     */
    private Tensor pairwise(BiFunction<Tensor, Tensor, Node> measure, UnaryOperator<Node> covariance) {
        Node count = points.size(0);
        Tensor columns = others;
        List<Node> sizes = Sizes.checkNew(
                builder, "a covariance matrix", List.of(count, columns == null ? count : columns.size(0)));
        if (columns != null) {
            Tensor measures = Shapes.matrix(
                    count, columns.size(0), (b, i, j) -> measure.apply(points.slice(0, i), columns.slice(0, j)));
            return Shapes.reshape(builder, Shapes.flatten(builder, measures).map(Type.REAL, covariance), sizes);
        }
        Tensor measures = Tensor.allocate(builder, "measures", Type.REAL, List.of(triangle(count)), 0);
        forEachPair((i, j) -> measures.set(
                builder, List.of(triangle(j).plus(i)), measure.apply(points.slice(0, i), points.slice(0, j))));
        Tensor half = measures.map(Type.REAL, covariance).copy(builder);
        Tensor matrix = Tensor.allocate(builder, "covariance", Type.REAL, sizes, 0);
        forEachPair((i, j) -> {
            Node value = half.at(builder, triangle(j).plus(i));
            matrix.set(builder, List.of(i, j), value);
            matrix.set(builder, List.of(j, i), value);
        });
        return matrix;
    }

    private void forEachPair(BiConsumer<Node, Node> body) {
        builder.loop(points.size(0), j -> builder.loop(j.plus(1), i -> body.accept(i, j)));
    }

    private static Node triangle(Node side) {
        return side.times(side.plus(1)).quotient(Node.of(2));
    }
}
