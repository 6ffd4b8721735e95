package org.kemiri.internal.dsl;

import java.util.List;
import java.util.stream.Stream;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Special;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.linalg.Factorizations;
import org.kemiri.internal.linalg.Products;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.tensor.Reductions;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Tensor;

/**
 * The bases of smooths: matrices with a row for each element of a predictor. The predictor's range is a summary, so a
 * prediction has the basis of the fit.
 */
final class Bases {
    /** The domain of an approximate Gaussian process, in half ranges of its predictor either side of the middle. */
    private static final double BOUNDARY = 2.5;

    /** Nearer the boundary than this, the approximation loses variance. */
    private static final double REACH = 1.75;

    private Bases() {}

    /** Whether a term is one of these matrices, which cost far more than their product with the weights. */
    static boolean isCostly(Term term) {
        return Stream.of("spline", "spline_mixing", "seasonal", "waves").anyMatch(term::applies);
    }

    /** Cubic B-splines on even knots, straight beyond the ends, and mixed so that independent weights penalise curvature. */
    static Term spline(Term x, Axis functions) {
        Axis splines = Axis.fixed("splines", functions.fixedSize() + 1);
        Term mixing = Term.of(
                "spline_mixing",
                Type.REAL,
                List.of(splines, functions),
                List.of(functions.size()),
                (builder, in) -> mixing(builder, in.get(0).at(builder)));
        return basis("spline", x, functions, List.of(share(x), mixing), (builder, in, k) -> {
            Tensor coefficients = in.get(1).slice(1, k);
            Node segments = coefficients.size(0).minus(3);
            Node u = in.get(0).at(builder).times(segments);
            Node inside = u.max(0).min(segments);
            Node segment = inside.floor().toInt().min(segments.minus(1));
            Node f = inside.minus(segment);
            Node beyond = u.minus(inside);
            List<Node> pieces = List.of(
                    outer(f.oneMinus(), beyond.negate()),
                    inner(f, beyond),
                    inner(f.oneMinus(), beyond.negate()),
                    outer(f, beyond));
            Node sum = Node.of(0.0);
            for (int i = 0; i < pieces.size(); i++) {
                sum = sum.plus(pieces.get(i).times(coefficients.at(builder, segment.plus(i))));
            }
            return sum;
        });
    }

    /** The piece of a B-spline that rises from 0, at {@code f}, and on along its tangent. */
    private static Node outer(Node f, Node beyond) {
        return f.square().times(f.div(6.0).plus(beyond.div(2.0)));
    }

    /** The piece that falls from its peak. */
    private static Node inner(Node f, Node beyond) {
        return f.square()
                .times(f.div(2.0).minus(1))
                .plus(2.0 / 3)
                .plus(beyond.times(f).times(f.times(1.5).minus(2)));
    }

    /**
     * The coefficients of the B-splines for each weight. The first is a straight line. The others are the eigenvectors of
     * the penalty on second differences, over the roots of their eigenvalues. With standard weights, the line and the rest
     * each give the coefficients a mean square of a half.
     */
    private static Tensor mixing(Builder builder, Node weights) {
        Node count = weights.plus(1);
        Tensor differences = Shapes.matrix(count.minus(2), count, (b, i, j) -> {
            Node gap = j.minus(i).minus(1).abs();
            return gap.eq(1).minus(gap.eq(0).times(2)).toReal();
        });
        List<Tensor> eigen = Factorizations.symmetricEigen(
                builder, "spline", Products.timesOwnTranspose(builder, Shapes.transpose(differences)));
        Tensor vectors = eigen.get(0);
        Tensor values = eigen.get(1);
        Node total =
                builder.sum(count.minus(2), j -> values.at(builder, j.plus(2)).reciprocal());
        return Shapes.matrix(count, weights, (b, i, k) -> {
                    Node line = i.minus(weights.div(2.0))
                            .times(Node.of(6.0)
                                    .div(count.toReal().square().minus(1))
                                    .sqrt());
                    Node j = k.plus(1).max(2);
                    Node scale =
                            count.div(total.times(2).times(values.at(b, j))).sqrt();
                    Node signed = Node.select(vectors.at(b, Node.of(0), j).lt(0), scale.negate(), scale);
                    return Node.select(k.eq(0), line, vectors.at(b, i, j).times(signed));
                })
                .copy(builder);
    }

    /** The sine and the cosine of each harmonic in turn, scaled so that standard weights give a variance of 1. */
    static Term seasonal(Term x, Term period, Axis functions) {
        return basis("seasonal", x, functions, List.of(x, period, functions.size()), (builder, in, k) -> {
            Node harmonic = k.quotient(Node.of(2)).plus(1);
            Node angle = in.get(0)
                    .at(builder)
                    .toReal()
                    .div(in.get(1).at(builder))
                    .times(harmonic)
                    .times(2 * Math.PI);
            return Node.select(k.remainder(Node.of(2)), Special.COS.of(angle), Special.SIN.of(angle))
                    .div(in.get(2).at(builder).div(2.0).sqrt());
        });
    }

    /** The sines that vanish at the boundary (Solin and Särkkä's Hilbert-space approximation), each with a mean square of 1. */
    static Term waves(Term x, Axis functions) {
        return basis("waves", x, functions, List.of(share(x), x), (builder, in, k) -> {
            Node centred = in.get(0).at(builder).times(2).minus(1);
            builder.insist(
                    centred.abs().le(REACH),
                    "{} = {} lies too far beyond the fitted values for an approximate Gaussian process, which reaches {} of"
                            + " their range past each end. Fit with such a row, its outcome missing",
                    x,
                    in.get(1).at(builder),
                    (REACH - 1) / 2);
            return Special.SIN
                    .of(centred.plus(BOUNDARY).times(k.plus(1)).times(Math.PI / (2 * BOUNDARY)))
                    .times(Math.sqrt(2));
        });
    }

    /** The sd of the weight of each of the {@link #waves}. */
    static Term spectrum(Term x, Axis functions, CovarianceTerm covariance) {
        List<Term> inputs = List.of(range(x), covariance.sd(), covariance.length(), functions.size());
        return Term.of("spectrum_" + covariance.shape(), Type.REAL, List.of(functions), inputs, (builder, in) -> {
            Node domain = in.get(0).at(builder).times(BOUNDARY);
            Node sd = in.get(1).at(builder);
            Node length = in.get(2).at(builder);
            covariance.check(builder, sd, length);
            Node share = length.div(domain);
            // The floor keeps the scale of a negligible wave from underflowing to 0, which a normal would reject.
            return Shapes.vector(in.get(3).at(builder), (b, k) -> {
                Node log = covariance.shape().logSpectrum(share.times(k.plus(1).times(Math.PI)));
                return log.plus(share.log()).times(0.5).max(-200).exp().times(sd);
            });
        });
    }

    @FunctionalInterface
    private interface Entry {
        /** @param inputs those along the predictor's axis have been taken at one row */
        Node at(Builder builder, List<Tensor> inputs, Node function);
    }

    private static Term basis(String name, Term x, Axis functions, List<Term> inputs, Entry entry) {
        String where = Mistake.caller();
        List<Axis> axes = List.of(x.axes().get(0), functions);
        return Term.reading(name, Type.REAL, axes, SplitDensity.concat(inputs, Axis.sizes(axes)), (builder, in) -> {
            String before = builder.at(where);
            Tensor basis = Tensor.of(Type.REAL, Axis.sizes(builder, axes, in), (b, at) -> {
                        List<Tensor> own = inputs.stream()
                                .map(input -> input.rank() == 1 ? input.in(in).slice(0, at.get(0)) : input.in(in))
                                .toList();
                        return entry.at(b, own, at.get(1));
                    })
                    .copy(builder);
            builder.at(before);
            return basis;
        });
    }

    /** From 0 at the least fitted value to 1 at the greatest. */
    private static Term share(Term x) {
        Term shifted = Formulas.zip("minus", x, Formulas.summary("least", x, Reductions::min), Node::minus);
        return Formulas.zip("div", shifted, range(x), Node::div);
    }

    private static Term range(Term x) {
        String where = Mistake.caller();
        return Formulas.summary("range", x, (builder, values) -> {
            Node range = Reductions.max(builder, values).minus(Reductions.min(builder, values));
            String before = builder.at(where);
            builder.require(range.gt(0), "a smooth of {} needs at least two different values of it", x);
            builder.at(before);
            return range;
        });
    }
}
