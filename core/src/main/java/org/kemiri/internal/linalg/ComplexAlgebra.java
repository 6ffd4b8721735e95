package org.kemiri.internal.linalg;

import java.util.Collections;
import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.tensor.Complex;
import org.kemiri.internal.tensor.ComplexTensor;
import org.kemiri.internal.tensor.Reductions;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Sizes;
import org.kemiri.internal.tensor.Sorting;
import org.kemiri.internal.tensor.Tensor;

/**
 * Transforms, divisions and decompositions of complex matrices. In a column whose phase is arbitrary, the first element that
 * is clearly not zero is made real and positive, so that the column varies smoothly.
 */
public final class ComplexAlgebra {
    private ComplexAlgebra() {}

    /** Of a vector, or of a matrix along both its axes. The inverse divides by the number of elements. */
    public static ComplexTensor fourier(Builder builder, ComplexTensor z, boolean inverse) {
        if (inverse) {
            ComplexTensor exchanged = fourier(builder, new ComplexTensor(z.im(), z.re()), false);
            Node share = z.re().length().reciprocal();
            return new ComplexTensor(exchanged.im(), exchanged.re())
                    .map(part -> part.map(Type.REAL, x -> x.times(share)));
        }
        ComplexTensor columns = fourierOfColumns(builder, z);
        return z.re().rank() == 1
                ? columns
                : fourierOfColumns(builder, columns.map(Shapes::transpose)).map(Shapes::transpose);
    }

    private static ComplexTensor fourierOfColumns(Builder builder, ComplexTensor z) {
        List<Node> sizes = List.of(z.size(0), Products.columns(z.re()));
        return ComplexTensor.of(
                Routines.call(builder, Fourier.FORWARD, sizes, z.parts(), List.of(z.sizes(), z.sizes())));
    }

    /** {@code A^-1 B}, as a real system of twice the order. */
    public static ComplexTensor solve(Builder builder, String function, ComplexTensor a, ComplexTensor b) {
        Node n = Sizes.square(builder, function, a.re());
        Sizes.equal(builder, function, "the order of the matrix", n, "the size of what it divides", b.size(0));
        ComplexTensor stored = a.map(part -> part.stored(builder));
        Tensor top =
                Shapes.append(builder, function, stored.re(), stored.conjugate().im(), 1);
        Tensor bottom = Shapes.append(builder, function, stored.im(), stored.re(), 1);
        Tensor both = Solves.general(
                builder,
                function,
                Shapes.append(builder, function, top, bottom, 0),
                Shapes.append(builder, function, b.re(), b.im(), 0));
        return new ComplexTensor(both.range(0, Node.of(0), n), both.range(0, n, n));
    }

    /** The unitary U and the upper triangular T of {@code U T U*}. */
    public static List<ComplexTensor> schur(Builder builder, String function, ComplexTensor a) {
        List<ComplexTensor> raw = unorientedSchur(builder, function, a);
        ComplexTensor phases = phases(builder, raw.get(0));
        ComplexTensor t = ComplexTensor.computed(
                builder,
                a.sizes(),
                at -> phases.at(builder, at.get(0))
                        .conjugate()
                        .times(phases.at(builder, at.get(1)))
                        .times(raw.get(1).at(builder, at)));
        return List.of(columns(builder, raw.get(0), phases, inOrder(a.size(0))), t);
    }

    private static List<ComplexTensor> unorientedSchur(Builder builder, String function, ComplexTensor a) {
        List<Node> order = List.of(Sizes.square(builder, function, a.re()));
        List<Tensor> parts =
                Routines.call(builder, new ComplexSchur(function), order, a.parts(), Collections.nCopies(4, a.sizes()));
        return List.of(ComplexTensor.of(parts), ComplexTensor.of(parts.subList(2, 4)));
    }

    /**
     * The unit eigenvectors, as columns, and the eigenvalues by ascending modulus. Those of a real matrix descend instead, and
     * are exactly real or conjugate, with the positive imaginary part first.
     */
    public static List<ComplexTensor> eigen(
            Builder builder, String function, ComplexTensor a, boolean isReal, boolean withVectors) {
        List<ComplexTensor> schur = unorientedSchur(builder, function, a);
        ComplexTensor diagonal = schur.get(1).map(Shapes::diagonal);
        ComplexTensor values = isReal ? paired(builder, diagonal) : diagonal;
        Tensor byPart = Sorting.order(builder, function, values.im(), true);
        Tensor moduli =
                Shapes.vector(a.size(0), (b, i) -> values.at(b, byPart.at(b, i)).abs());
        Tensor order = picked(byPart, Sorting.order(builder, function, moduli, isReal));
        ComplexTensor sorted = values.map(part -> picked(part, order));
        if (!withVectors) {
            return List.of(sorted);
        }
        ComplexTensor vectors = ComplexTensor.bilinear(
                        builder,
                        schur.get(0).parts(),
                        eigenvectorsOfTriangle(builder, schur.get(1)).parts(),
                        (x, y) -> Products.multiply(builder, function, x, y))
                .map(part -> part.stored(builder));
        return List.of(columns(builder, vectors, phases(builder, vectors), order), sorted);
    }

    /** Averages each value with the conjugate that lies nearest, which may be its own. */
    private static ComplexTensor paired(Builder builder, ComplexTensor values) {
        return ComplexTensor.computed(builder, values.sizes(), at -> {
            Complex own = values.at(builder, at);
            Complex partner = values.conjugate()
                    .fold(
                            builder,
                            own.conjugate(),
                            (best, next) -> Complex.select(
                                    next.minus(own).norm().lt(best.minus(own).norm()), next, best));
            return own.plus(partner).times(Node.of(0.5));
        });
    }

    /** By back substitution. Tied eigenvalues are moved apart by a rounding error. */
    private static ComplexTensor eigenvectorsOfTriangle(Builder builder, ComplexTensor t) {
        ComplexTensor vectors = ComplexTensor.allocate(builder, t.sizes());
        Complex least = Complex.of(Reductions.sum(builder, t.norms())
                .sqrt()
                .times(0x1p-52)
                .max(Double.MIN_NORMAL)
                .detached());
        builder.loop(t.size(0), j -> {
            vectors.set(builder, List.of(j, j), Complex.ONE);
            builder.loop(j, above -> {
                Node i = j.minus(above).minus(1);
                ComplexTensor row = t.map(part -> part.slice(0, i).range(0, i.plus(1), above.plus(1)));
                ComplexTensor known = vectors.map(part -> part.slice(1, j).range(0, i.plus(1), above.plus(1)));
                Complex sum = ComplexTensor.bilinear(
                                builder,
                                row.parts(),
                                known.parts(),
                                (x, y) -> Tensor.scalar(Reductions.sum(builder, x.zip(Type.REAL, y, Node::times))))
                        .at(builder);
                Complex gap = t.at(builder, j, j).minus(t.at(builder, i, i));
                vectors.set(builder, List.of(i, j), sum.div(Complex.select(gap.eq(Complex.ZERO), least, gap)));
            });
        });
        return vectors;
    }

    /** The eigenvectors and ascending eigenvalues of the Hermitian matrix that has this one's lower triangle. */
    public static List<ComplexTensor> hermitianEigen(Builder builder, String function, ComplexTensor a) {
        Factorizations.requireSymmetric(builder, function, "the real part", a.re());
        Factorizations.requireSymmetric(
                builder, function, "the size of the imaginary part", a.im().map(Type.REAL, Node::abs));
        ComplexTensor mirrored = a.mirrorLower(builder);
        Tensor offDiagonal = Shapes.matrix(
                a.size(0),
                a.size(0),
                (b, i, j) -> Node.select(i.eq(j), Node.of(0.0), mirrored.im().at(b, i, j)));
        List<ComplexTensor> schur = unorientedSchur(builder, function, new ComplexTensor(mirrored.re(), offDiagonal));
        Tensor values = Shapes.diagonal(schur.get(1).re());
        Tensor order = Sorting.order(builder, function, values, false);
        return List.of(
                columns(builder, schur.get(0), phases(builder, schur.get(0)), order),
                new ComplexTensor(picked(values, order), Shapes.filled(values.sizes(), Node.of(0.0))));
    }

    /** The parts of U, the descending singular values, and the parts of V, of the thin decomposition. */
    public static List<Tensor> svd(Builder builder, String function, ComplexTensor a) {
        Node isWide = a.size(0).lt(a.size(1));
        Node longer = a.size(0).max(a.size(1));
        Node count = a.size(0).min(a.size(1));
        // The routine takes the conjugate transpose of a wide matrix, which exchanges U and V.
        ComplexTensor tall = ComplexTensor.computed(builder, List.of(longer, count), at -> {
            Complex z =
                    a.at(builder, Node.select(isWide, at.get(1), at.get(0)), Node.select(isWide, at.get(0), at.get(1)));
            return Complex.select(isWide, z.conjugate(), z);
        });
        List<Node> square = List.of(count, count);
        List<Tensor> parts = Routines.call(
                builder,
                new ComplexSvd(function),
                tall.sizes(),
                tall.parts(),
                List.of(tall.sizes(), tall.sizes(), square, square, List.of(count)));
        ComplexTensor stacked = new ComplexTensor(
                Shapes.append(builder, function, parts.get(0), parts.get(2), 0),
                Shapes.append(builder, function, parts.get(1), parts.get(3), 0));
        ComplexTensor u = stacked.map(part -> part.range(0, Node.select(isWide, longer, Node.of(0)), a.size(0)));
        ComplexTensor v = stacked.map(part -> part.range(0, Node.select(isWide, Node.of(0), longer), a.size(1)));
        ComplexTensor phases = phases(builder, u);
        Tensor order = Sorting.order(builder, function, parts.get(4), true);
        ComplexTensor left = columns(builder, u, phases, order);
        ComplexTensor right = columns(builder, v, phases, order);
        return List.of(left.re(), left.im(), picked(parts.get(4), order), right.re(), right.im());
    }

    /** For each column, the factor that gives it length 1 and orients it. */
    private static ComplexTensor phases(Builder builder, ComplexTensor matrix) {
        return ComplexTensor.computed(builder, List.of(matrix.size(1)), at -> {
            ComplexTensor column = matrix.map(part -> part.slice(1, at.get(0)));
            Node norm = Reductions.sum(builder, column.norms());
            Complex first = column.fold(
                    builder,
                    Complex.ZERO,
                    (found, next) -> Complex.select(found.norm().gt(norm.times(1e-16)), found, next));
            return first.conjugate().div(first.norm().sqrt().times(norm.sqrt()));
        });
    }

    /** The columns times their factors, in the given order. */
    private static ComplexTensor columns(Builder builder, ComplexTensor matrix, ComplexTensor factors, Tensor order) {
        return ComplexTensor.computed(builder, matrix.sizes(), at -> {
            Node column = order.at(builder, at.get(1));
            return matrix.at(builder, at.get(0), column).times(factors.at(builder, column));
        });
    }

    private static Tensor inOrder(Node count) {
        return Tensor.of(Type.INT, List.of(count), (builder, at) -> at.get(0));
    }

    private static Tensor picked(Tensor values, Tensor positions) {
        return Tensor.of(
                values.type(), positions.sizes(), (builder, at) -> values.at(builder, positions.at(builder, at)));
    }
}
