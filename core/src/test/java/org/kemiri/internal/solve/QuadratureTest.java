package org.kemiri.internal.solve;

import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.kemiri.internal.ir.Formula;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.math.Gammas;
import org.kemiri.internal.tensor.Tensor;

class QuadratureTest {
    /** A function of the two limits and one argument. The integrand gets x, xc and the argument. */
    private static Formula integral(Function<Node[], Node> integrand) {
        return new Formula(3, (builder, x) -> {
            Callback callback = new Callback(
                    "integrand",
                    List.of(Tensor.scalar(x[2])),
                    (inner, operands) -> Tensor.scalar(integrand.apply(Operands.scalars(inner, operands))));
            return Quadrature.integrate(builder, callback, x[0], x[1], Quadrature.TOLERANCE);
        });
    }

    @Test
    void differentiatesInTheLimitsAndTheArguments() {
        Formula cubic = integral(v -> v[0].square().times(v[2]));
        assertThat(cubic.value(-1, 2, 5)).isCloseTo(15, within(1e-12));
        assertThat(cubic.gradient(-1, 2, 5)).containsExactly(new double[] {-5, 20, 3}, within(1e-12));
        assertThat(cubic.value(2, 2, 5)).isZero();
    }

    @Test
    void takesInfiniteLimits() {
        Formula bell = integral(v -> v[0].minus(v[2]).square().negate().exp());
        assertThat(bell.value(NEGATIVE_INFINITY, POSITIVE_INFINITY, 3)).isCloseTo(Math.sqrt(Math.PI), within(1e-10));
        assertThat(bell.value(NEGATIVE_INFINITY, POSITIVE_INFINITY, -60)).isCloseTo(Math.sqrt(Math.PI), within(1e-10));
        Formula gamma =
                integral(v -> v[0].pow(v[2].minus(1)).times(v[0].negate().exp()));
        for (double shape : new double[] {0.3, 30}) {
            assertThat(gamma.value(0, POSITIVE_INFINITY, shape) / Gammas.gamma(shape))
                    .isCloseTo(1, within(1e-10));
            assertThat(gamma.gradient(0, POSITIVE_INFINITY, shape)[2] / Gammas.gamma(shape))
                    .isCloseTo(Gammas.digamma(shape), within(1e-9));
        }
    }

    @Test
    void theComplementResolvesASingularLimit() {
        Formula root =
                integral(v -> Node.select(v[0].gt(0.5), v[1], v[0].oneMinus()).pow(v[2]));
        assertThat(root.value(0, 1, -0.9)).isCloseTo(10, within(1e-9));
    }

    @Test
    void anIntegralThatDoesNotExistIsRejected() {
        Formula power = integral(v -> v[0].pow(v[2]));
        assertThat(power.explain(0, 1, -1)).contains("cannot integrate integrand");
        assertThat(power.explain(1, POSITIVE_INFINITY, -0.5)).contains("cannot integrate integrand");
        assertThat(power.explain(-1, 1, 0.5)).contains("not finite");
        assertThat(power.explain(2, 1, 1)).contains("from 2.0 to 1.0");
    }
}
