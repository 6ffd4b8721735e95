package org.kemiri.internal.dsl;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.tensor.Reductions;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Tensor;

/** The stationary covariance of a Gaussian process. */
record CovarianceTerm(Shape shape, Term sd, Term length) {
    /** Distances are in length scales, and frequencies in radians for each. */
    enum Shape {
        SQUARED_EXPONENTIAL,
        MATERN32,
        MATERN52;

        Node correlation(Node distance) {
            Node r = distance.times(Math.sqrt(this == MATERN32 ? 3 : 5));
            return switch (this) {
                case SQUARED_EXPONENTIAL -> distance.square().times(-0.5).exp();
                case MATERN32 -> r.plus(1).times(r.negate().exp());
                case MATERN52 ->
                    r.plus(1).plus(r.square().div(3.0)).times(r.negate().exp());
            };
        }

        /** The log of the correlation's Fourier transform, in one dimension. */
        Node logSpectrum(Node frequency) {
            Node square = frequency.square();
            return switch (this) {
                case SQUARED_EXPONENTIAL -> square.times(-0.5).plus(0.5 * Math.log(2 * Math.PI));
                case MATERN32 -> square.plus(3).log().times(-2).plus(Math.log(12 * Math.sqrt(3)));
                case MATERN52 -> square.plus(5).log().times(-3).plus(Math.log(400 * Math.sqrt(5) / 3));
            };
        }
    }

    void check(Builder builder, Node sdValue, Node lengthValue) {
        builder.require(sdValue.gt(0), "the sd of a covariance must be positive, but is {}", sdValue);
        builder.require(lengthValue.gt(0), "the length of a covariance must be positive, but is {}", lengthValue);
    }

    /** Between each of one set of points and each of another. A point is an element of a vector, or a row of a matrix. */
    Term between(Term left, Term right) {
        List<Axis> axes = List.of(left.axes().get(0), right.axes().get(0));
        return Term.of("covariance_" + shape, Type.REAL, axes, List.of(left, right, sd, length), (builder, in) -> {
                    Tensor one = Shapes.real(in.get(0)).stored(builder);
                    Tensor other = Shapes.real(in.get(1)).stored(builder);
                    Node scale = in.get(2).at(builder);
                    Node span = in.get(3).at(builder);
                    check(builder, scale, span);
                    Tensor.Element entry = (b, at) -> {
                        Tensor gap = one.slice(0, at.get(0)).zip(Type.REAL, other.slice(0, at.get(1)), Node::minus);
                        Node distance =
                                gap.rank() == 0 ? gap.at(b).abs() : Reductions.root(Reductions.sumOfSquares(b, gap));
                        return shape.correlation(distance.div(span)).times(scale.square());
                    };
                    return Tensor.of(Type.REAL, List.of(one.size(0), other.size(0)), entry);
                })
                .spanning(SplitDensity.concat(left.axes(), right.axes()));
    }
}
