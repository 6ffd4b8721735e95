package org.kemiri.internal.solve;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Routine;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Tensor;

/** Integrates a function of one variable. Its derivatives are integrated with it, to the same tolerance. */
public record Quadrature(String function, int inputCount) implements Routine {
    /** Stan's default, the square root of the spacing of doubles. */
    public static final Node TOLERANCE = Node.of(0x1p-26);

    /**
     * The integral between two limits, which may be infinite. If the tolerance is not met, the point is rejected.
     *
     * @param integrand its operands are x and Stan's {@code xc} (the nearer limit minus x), and then its arguments
     */
    public static Node integrate(Builder builder, Callback integrand, Node lower, Node upper, Node tolerance) {
        builder.require(
                lower.lt(upper).or(lower.eq(upper).and(lower.isFinite())),
                "cannot integrate {} from {} to {}",
                integrand.name(),
                lower,
                upper);
        List<Tensor> limits = List.of(Tensor.scalar(lower), Tensor.scalar(upper));
        List<Tensor> inputs = List.of(limits.get(0), limits.get(1), Callback.settings(builder, tolerance));
        Variable integral = Variable.buffer("integral", Type.REAL, Variable.Scope.LOCAL);
        integrand.call(builder, Quadrature::new, limits, inputs, List.of(integral));
        return builder.load(integral, Node.of(0));
    }

    @Override
    public String name() {
        return "integrate";
    }

    @Override
    public Worker newWorker() {
        return new QuadratureWorker(function, inputCount);
    }
}
