package org.kemiri.internal.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.kemiri.internal.solve.Operands.scalars;
import static org.kemiri.internal.solve.Operands.vector;

import java.util.List;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Formula;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Special;
import org.kemiri.internal.tensor.Tensor;

class AlgebraicSolverTest {
    /** The first unknown, as a function of two arguments, which follow the unknowns in what the residual is given. */
    private static Formula root(BiFunction<Builder, Node[], Tensor> residual, Node... guess) {
        return new Formula(2, (builder, x) -> {
            Callback system = new Callback(
                    "system",
                    List.of(Tensor.scalar(x[0]), Tensor.scalar(x[1])),
                    (inner, operands) -> residual.apply(inner, scalars(inner, operands)));
            return AlgebraicSolver.solve(
                            builder,
                            system,
                            vector(builder, guess),
                            AlgebraicSolver.TOLERANCE,
                            AlgebraicSolver.MAX_STEPS)
                    .at(builder, Node.of(0));
        });
    }

    @Test
    void solvesToRoundingWithImplicitDerivatives() {
        // uv = a and v = bu, so u = sqrt(a / b).
        Formula root = root(
                (builder, v) -> vector(builder, v[0].times(v[1]).minus(v[2]), v[1].minus(v[3].times(v[0]))),
                Node.of(1.0),
                Node.of(1.0));
        assertThat(root.value(36, 4)).isCloseTo(3, within(1e-14));
        assertThat(root.gradient(36, 4)).containsExactly(new double[] {1 / 24.0, -3 / 8.0}, within(1e-14));
    }

    @Test
    void recoversWhereNewtonOvershootsOrLeavesTheDomain() {
        Formula flat = root((builder, v) -> vector(builder, Special.ATAN.of(v[0].minus(v[1]))), Node.of(300.0));
        assertThat(flat.value(2, 0)).isCloseTo(2, within(1e-12));
        Formula guarded = root(
                (builder, v) -> {
                    builder.require(v[0].gt(0), "outside");
                    return vector(builder, v[0].log().minus(v[1]));
                },
                Node.of(50.0));
        assertThat(guarded.value(-5, 0)).isCloseTo(Math.exp(-5), within(1e-14));
    }

    @Test
    void aSystemWithNoRootIsRejected() {
        Formula none = root((builder, v) -> vector(builder, v[0].square().plus(v[1])), Node.of(3.0));
        assertThat(none.value(1, 0)).isEqualTo(Double.NEGATIVE_INFINITY);
        assertThat(none.explain(1, 0)).contains("found no root of system");
    }
}
