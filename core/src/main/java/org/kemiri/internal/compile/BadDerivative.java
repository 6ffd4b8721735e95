package org.kemiri.internal.compile;

import java.util.List;
import java.util.Optional;
import org.kemiri.Layout;
import org.kemiri.internal.autodiff.ChainRule;
import org.kemiri.internal.compile.Compilation.Task;
import org.kemiri.internal.ir.Failure;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.runtime.Frame;

/** Says which parameter has a derivative that is not finite, and in which line of the model that arises. */
public final class BadDerivative {
    private BadDerivative() {}

    public static Optional<String> find(Binding binding, Task density, double[] position) {
        double[] gradient = new double[position.length];
        if (!Double.isFinite(new Evaluator(binding, density, false, line -> {}).evaluate(position, gradient))) {
            return Optional.empty();
        }
        for (Layout.Entry entry : binding.coordinates().entries()) {
            for (int i = 0; i < entry.length(); i++) {
                double slope = gradient[entry.offset() + i];
                if (!Double.isFinite(slope)) {
                    return Optional.of("The derivative in " + name(binding.layout(), entry, i) + " is " + slope + "."
                            + origin(binding, density, position));
                }
            }
        }
        return Optional.empty();
    }

    /** Coordinates are sure to match elements only along one axis, and where no constraint takes one away. */
    private static String name(Layout layout, Layout.Entry coordinates, int number) {
        return layout.find(coordinates.name())
                .filter(entry -> entry.sizes().equals(List.of(coordinates.length())))
                .map(entry -> layout.labelledName(entry, number))
                .orElse(coordinates.name());
    }

    /** The careful rule goes first, since the plain one may stop at a singularity that does no harm. */
    private static String origin(Binding binding, Task density, double[] position) {
        for (ChainRule rule : List.of(ChainRule.CAREFUL, ChainRule.PLAIN)) {
            Frame frame = binding.frame(line -> {}, true);
            frame.buffer(Variable.POSITION).wrap(position);
            try {
                binding.tracedGradient(density, rule).link(frame).run();
            } catch (Failure failure) {
                return "\n" + failure.text();
            }
        }
        return "";
    }
}
