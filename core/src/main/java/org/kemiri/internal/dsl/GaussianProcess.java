package org.kemiri.internal.dsl;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.linalg.Products;
import org.kemiri.internal.linalg.Solves;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Tensor;

/**
 * An exact Gaussian process, and the laws of a variable that has it: in the fit, and on new rows or groups given the fitted ones.
 *
 * @param noise the sd of what each element adds independently
 */
record GaussianProcess(Term mean, Term points, CovarianceTerm covariance, Term noise) {
    /** The noise of a process that has none, as a share of its sd. Without it, near points make the covariance singular. */
    private static final double JITTER = 1e-4;

    /** @param noise null for none */
    static LawTerm law(Term mean, Term points, CovarianceTerm covariance, @Nullable Term noise) {
        Term own = noise != null ? noise : Formulas.map("jitter", covariance.sd(), sd -> sd.times(JITTER));
        if (points.rank() == 0) {
            throw Mistake.of("the points of a Gaussian process are a vector or the rows of a matrix, unlike " + points);
        }
        for (Term part : List.of(mean, own)) {
            if (!At.fits(part.axes(), points.axes().subList(0, 1))) {
                throw Formulas.mismatch("gaussianProcess", points, part);
            }
        }
        var process = new GaussianProcess(mean, points, covariance, own);
        return normal(mean, process.factor(points, own)).of(process);
    }

    Axis axis() {
        return points.axes().get(0);
    }

    /** What it reads of each row, and its scales. */
    List<Term> terms() {
        return List.of(mean, points, covariance.sd(), covariance.length(), noise);
    }

    private Term noisy(Term at, Term sd) {
        return MatrixFormulas.plusDiagonal(covariance.between(at, at), Formulas.map("square", sd, Node::square));
    }

    private Term factor(Term at, Term sd) {
        return MatrixFormulas.cholesky(noisy(at, sd));
    }

    private static LawTerm normal(Term centre, Term factor) {
        return LawTerms.family("multi_normal_cholesky", false, List.of(centre, factor));
    }

    /** The laws of a variable's new rows, given its fitted ones: all together, and each by itself. */
    record Conditional(LawTerm joint, LawTerm marginal) {}

    /** @param hasFitted whether some positions in hand may be fitted ones, as groups may, which then keep their values */
    Conditional given(Term variable, boolean hasFitted) {
        Axis fitted = axis().fitted();
        UnaryOperator<Term> old = term -> term.rank() == 0
                ? term
                : term.kept(SplitDensity.concat(List.of(fitted), term.axes().subList(1, term.rank())));
        Term oldPoints = old.apply(points);
        Term factor = factor(oldPoints, old.apply(noise));
        Term loadings = MatrixFormulas.transpose(whitened(factor, covariance.between(oldPoints, points)));
        Term residuals = whitened(factor, old.apply(Formulas.zip("minus", variable, mean, Node::minus)));
        Term centre = Formulas.zip("plus", MatrixFormulas.product(loadings, residuals), mean, Node::plus);

        Term explained = Formulas.whole("own_product", loadings, List.of(axis(), axis()), Products::timesOwnTranspose);
        Term rest = Formulas.zip("minus", noisy(points, noise), explained, Node::minus);
        Term sd = Formulas.combine(
                "marginal_sd",
                List.of(covariance.sd(), noise, MatrixFormulas.rowSums(Formulas.map("square", loadings, Node::square))),
                (b, x) -> x.get(0)
                        .toReal()
                        .square()
                        .plus(x.get(1).toReal().square())
                        .minus(x.get(2))
                        .sqrt());
        return new Conditional(
                hasFitted
                        ? pinned(variable.kept(variable.axes()), centre, rest)
                        : normal(centre, MatrixFormulas.cholesky(rest)),
                LawTerms.family("normal", false, List.of(centre, sd)));
    }

    /** A normal in which each element that is no NaN in {@code known} has that value, and too small a scale to leave it. */
    private static LawTerm pinned(Term known, Term centre, Term covariance) {
        Term apart = Term.of("apart", Type.REAL, covariance.axes(), List.of(known, covariance), (builder, in) -> {
            Tensor values = in.get(0);
            return Shapes.matrix(
                    values.size(0),
                    values.size(0),
                    (b, i, j) -> Node.select(
                            values.at(b, i).isNaN().and(values.at(b, j).isNaN()),
                            in.get(1).at(b, i, j),
                            i.eq(j).toReal()));
        });
        Term scales = Formulas.map(
                "freedom", known, value -> Node.select(value.isNaN(), Node.of(1.0), Node.of(Double.MIN_NORMAL)));
        return normal(
                Formulas.zip("or_else", known, centre, (value, other) -> Node.select(value.isNaN(), other, value)),
                MatrixFormulas.scaleRows(MatrixFormulas.cholesky(apart), scales));
    }

    private static Term whitened(Term factor, Term right) {
        return Term.of(
                "whitened",
                Type.REAL,
                right.axes(),
                List.of(factor, right),
                (builder, in) -> Solves.lower(builder, "gaussianProcess", in.get(0), in.get(1)));
    }

    /** The log density of each element of a variable given all the others, from the precision matrix. */
    Term leftOut(Term variable) {
        List<Term> inputs = List.of(factor(points, noise), Formulas.zip("minus", variable, mean, Node::minus));
        return Term.of("left_out", Type.REAL, variable.axes(), inputs, (builder, in) -> {
            Tensor precision = Solves.inverseFromCholesky(builder, "gaussianProcess", in.get(0))
                    .stored(builder);
            return Shapes.diagonal(precision)
                    .zip(
                            Type.REAL,
                            Products.multiply(builder, "gaussianProcess", precision, in.get(1)),
                            (own, pull) -> own.div(2 * Math.PI)
                                    .log()
                                    .minus(pull.square().div(own))
                                    .times(0.5));
        });
    }
}
