package org.kemiri.internal.transform;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Tensor;

/** The constraints that tie the elements of a vector or a matrix together. */
public enum Structure implements Transform {
    NONE(0),
    ORDERED(1),
    POSITIVE_ORDERED(1),
    SIMPLEX(1),
    UNIT_VECTOR(1),
    SUM_TO_ZERO_VECTOR(1),
    SUM_TO_ZERO_MATRIX(2),
    CHOLESKY_FACTOR_CORR(2),
    CHOLESKY_FACTOR_COV(2),
    CORR_MATRIX(2),
    COV_MATRIX(2),
    COLUMN_STOCHASTIC_MATRIX(2),
    ROW_STOCHASTIC_MATRIX(2);

    private final int rank;

    Structure(int rank) {
        this.rank = rank;
    }

    /** The number of trailing axes that the constraint is about. */
    public int rank() {
        return rank;
    }

    @Override
    public List<Node> freeSizes(List<Node> sizes) {
        if (this == NONE) {
            return sizes;
        }
        List<Node> free = new ArrayList<>(arraySizes(sizes));
        free.addAll(part().freeSizes(sizes.subList(free.size(), sizes.size())));
        return free;
    }

    @Override
    public void checkSizes(Builder builder, String name, List<Node> sizes) {
        int last = sizes.size() - 1;
        switch (this) {
            case SIMPLEX, UNIT_VECTOR, ROW_STOCHASTIC_MATRIX, COLUMN_STOCHASTIC_MATRIX -> {
                Node size = sizes.get(this == COLUMN_STOCHASTIC_MATRIX ? last - 1 : last);
                builder.insist(size.gt(0), "{} is a {}, which cannot have size {}", name, kind(), size);
            }
            case CHOLESKY_FACTOR_COV ->
                builder.insist(
                        sizes.get(last - 1).ge(sizes.get(last)),
                        "{} is a Cholesky factor, which cannot have fewer rows ({}) than columns ({})",
                        name,
                        sizes.get(last - 1),
                        sizes.get(last));
            default -> {}
        }
    }

    @Override
    public Tensor constrain(Builder builder, Tensor free, List<Node> sizes, boolean jacobian) {
        if (this == NONE) {
            return free;
        }
        Tensor value = Tensor.allocate(builder, kind(), Type.REAL, sizes, 0);
        Tensor.forEachIndex(builder, arraySizes(sizes), at -> {
            Node logJacobian = part().constrain(builder, free.slice(at), value.slice(at));
            if (jacobian) {
                builder.add(Variable.TARGET, logJacobian);
            }
        });
        return value;
    }

    @Override
    public Tensor unconstrain(Builder builder, Tensor value) {
        if (this == NONE) {
            return value;
        }
        Tensor stored = value.stored(builder);
        Tensor free = Tensor.allocate(builder, "free", Type.REAL, freeSizes(value.sizes()), 0);
        Tensor.forEachIndex(
                builder,
                arraySizes(value.sizes()),
                at -> part().unconstrain(builder, stored.slice(at), free.slice(at)));
        return free;
    }

    @Override
    public void check(Builder builder, String name, Tensor value) {
        check(builder, name, value, 1e-8, 1e-14);
    }

    @Override
    public void checkRounded(Builder builder, String name, Tensor value) {
        check(builder, name, value, 1e-5, 1e-5);
    }

    private void check(Builder builder, String name, Tensor value, double tolerance, double relative) {
        if (this != NONE) {
            forEachPart(
                    builder,
                    value.stored(builder),
                    (at, part) -> part().check(
                                    builder,
                                    new Part.Subject(builder, name, at, kind(), Node.of(tolerance), relative),
                                    part));
        }
    }

    /** Gives {@code body} the array indices of each vector or matrix, and a view of it. */
    void forEachPart(Builder builder, Tensor stored, BiConsumer<List<Node>, Tensor> body) {
        Tensor.forEachIndex(builder, arraySizes(stored.sizes()), at -> body.accept(at, stored.slice(at)));
    }

    private String kind() {
        return name().toLowerCase(Locale.ROOT);
    }

    private List<Node> arraySizes(List<Node> sizes) {
        return sizes.subList(0, sizes.size() - rank);
    }

    private Part part() {
        return switch (this) {
            case NONE -> throw new IllegalStateException("no constraint has no parts");
            case ORDERED, POSITIVE_ORDERED -> new Ordered(this == POSITIVE_ORDERED);
            case SIMPLEX -> new Simplex();
            case UNIT_VECTOR -> new UnitVector();
            case SUM_TO_ZERO_VECTOR -> new SumToZero();
            case SUM_TO_ZERO_MATRIX -> new SumToZeroMatrix();
            case CHOLESKY_FACTOR_CORR, CORR_MATRIX -> new Correlation(this == CHOLESKY_FACTOR_CORR);
            case CHOLESKY_FACTOR_COV, COV_MATRIX -> new CovarianceMatrix(this == CHOLESKY_FACTOR_COV);
            case COLUMN_STOCHASTIC_MATRIX, ROW_STOCHASTIC_MATRIX -> new Stochastic(this == ROW_STOCHASTIC_MATRIX);
        };
    }
}
