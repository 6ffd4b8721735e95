package org.kemiri.internal.compile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.kemiri.Input;
import org.kemiri.Target;
import org.kemiri.internal.autodiff.ChainRule;
import org.kemiri.internal.compile.Compilation.Task;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Failure;
import org.kemiri.internal.ir.Source;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.runtime.Executable;
import org.kemiri.internal.runtime.Frame;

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

    /** Holds the fused forms, for each width of vector, against the plain form. A failure counts as a result. */
    static void assertFormsAgree(Binding binding, Object description, double[]... positions) {
        assertFormsAgree(binding, ChainRule.PLAIN, description, positions);
    }

    static TieredCode tiered(Executable gradient, ChainRule rule) {
        return (TieredCode) ((Gradient) gradient).by(rule);
    }

    static void assertFormsAgree(Binding binding, ChainRule rule, Object description, double[]... positions) {
        Frame frame = binding.frame(line -> {}, false);
        TieredCode code = tiered(binding.completeGradient(Task.DENSITY), rule);
        Runnable plain = code.form(0).link(frame);
        for (int width : new int[] {2, 4, 8}) {
            Runnable fused = code.form(width).link(frame);
            for (double[] position : positions) {
                assertThat(outcome(frame, fused, position))
                        .as("%s, width %d, at %s", description, width, position[0])
                        .isEqualTo(outcome(frame, plain, position));
            }
        }
    }

    /** As text, which tells all reals apart. */
    static String outcome(Frame frame, Runnable gradient, double[] position) {
        frame.buffer(Variable.POSITION).wrap(position);
        frame.buffer(Variable.GRADIENT).wrap(new double[position.length]);
        try {
            gradient.run();
        } catch (Failure failure) {
            return failure.kind().name();
        }
        return frame.buffer(Variable.DENSITY).get(0) + Arrays.toString(frame.buffer(Variable.GRADIENT).reals);
    }

    /** Compares to a tolerance relative to the largest expected number. */
    public static void assertClose(double[] found, double[] expected, double tolerance, Object description) {
        double scale = Arrays.stream(expected).map(Math::abs).max().orElseThrow() + 1;
        assertThat(scale).as("%s", description).isFinite();
        assertThat(found).as("%s", description).containsExactly(expected, within(tolerance * scale));
    }
}
