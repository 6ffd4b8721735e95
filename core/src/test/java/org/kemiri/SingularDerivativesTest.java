package org.kemiri;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class SingularDerivativesTest {
    static final class Spreading extends Model {
        final Dim n = dim("N");
        final Vec t = data("t", n);
        final Real v = param("v", normal(0, 1));
        final Real shift = param("shift", normal(0, 1));
        final Vec y = observe("y", n, normal(t.times(v).plus(shift.times(t)).sqrt(), 1));
    }

    private static Posterior bind(double... times) {
        var model = new Spreading();
        return model.compile().bind(Values.empty().with(model.t, times).with(model.y, 1.0, 3.0));
    }

    @Test
    void aRowAtTimeZeroAddsNothingToTheGradient() {
        double[] gradient = new double[2];
        bind(0, 4).newDensity().evaluate(new double[] {0.75, 0.25}, gradient);
        // The other row gives (3 - 2) * 4 / (2 * 2), and the priors -v and -shift.
        assertThat(gradient).containsExactly(new double[] {0.25, 0.75}, within(1e-12));
    }

    @Test
    void anInfiniteDerivativeIsTracedToItsParameterAndLine() {
        assertThat(bind(1, 4).explainGradient(new double[2]).orElseThrow())
                .contains("The derivative in v is Infinity", "SingularDerivativesTest.java:14", "through sqrt");
        assertThat(bind(1, 4).explainGradient(new double[] {1, 1})).isEmpty();
    }
}
