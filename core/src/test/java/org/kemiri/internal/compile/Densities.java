package org.kemiri.internal.compile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.kemiri.Input;
import org.kemiri.Target;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Source;

/** Programs written straight in the IR. */
public final class Densities {
    private Densities() {}

    /** @param bind emits the bind procedure, and returns what emits the density */
    static Source source(Function<Builder, Consumer<Builder>> bind) {
        return new Source() {
            @Override
            public String name() {
                return "test";
            }

            @Override
            public List<Input> inputs() {
                return List.of();
            }

            @Override
            public String fingerprint() {
                return "";
            }

            @Override
            public Bound bind(Builder binding) {
                Consumer<Builder> density = bind.apply(binding);
                return new Bound() {
                    @Override
                    public void density(Builder builder, boolean jacobian) {
                        density.accept(builder);
                    }

                    @Override
                    public void record(Builder builder) {}

                    @Override
                    public void unconstrain(Builder builder) {}
                };
            }
        };
    }

    /** The gradient, then the log density. */
    public static double[] evaluate(Target target, double... position) {
        double[] gradient = new double[position.length];
        double density = target.newDensity().evaluate(position, gradient);
        double[] both = Arrays.copyOf(gradient, gradient.length + 1);
        both[gradient.length] = density;
        return both;
    }

    /** Compares to a tolerance relative to the largest expected number. */
    public static void assertClose(double[] found, double[] expected, double tolerance, Object description) {
        double scale = Arrays.stream(expected).map(Math::abs).max().orElseThrow() + 1;
        assertThat(scale).as("%s", description).isFinite();
        assertThat(found).as("%s", description).containsExactly(expected, within(tolerance * scale));
    }
}
