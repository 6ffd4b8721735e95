package org.kemiri.internal.solve;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Routine;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Tensor;

/** Solves an initial value problem. Derivatives come from forward sensitivities, held to the same tolerances. */
public final class OdeSolver implements Routine {
    public enum Method {
        /** Dormand-Prince. */
        NON_STIFF,
        /** Backward differentiation formulas. */
        STIFF;

        /** Stan's defaults. */
        public Settings defaults() {
            Node tolerance = Node.of(this == STIFF ? 1e-10 : 1e-6);
            return new Settings(tolerance, tolerance, Node.of(this == STIFF ? 100_000_000 : 1_000_000));
        }
    }

    /** How closely to solve. The step limit holds between one output time and the next. */
    public record Settings(Node relativeTolerance, Node absoluteTolerance, Node maxSteps) {}

    private final Method method;
    private final String function;
    private final int inputCount;

    private OdeSolver(Method method, String function, int inputCount) {
        this.method = method;
        this.function = function;
        this.inputCount = inputCount;
    }

    /**
     * The state at each of the times, as a tensor indexed by time and then component. A failure rejects the point.
     *
     * @param rate its operands are the time and the state, and then its arguments
     */
    public static Tensor solve(
            Builder builder,
            Method method,
            Callback rate,
            Tensor initial,
            Node start,
            Tensor times,
            Settings settings) {
        Node states = initial.length();
        builder.insist(states.gt(0), "the initial state of {} is empty", rate.name());
        builder.insist(times.length().gt(0), "there are no times at which to solve {}", rate.name());
        List<Tensor> inputs = List.of(
                Callback.finite(builder, "the initial state", initial),
                Callback.finite(builder, "the initial time", Tensor.scalar(start)),
                increasing(builder, start, Callback.finite(builder, "the array of times", times)),
                Callback.settings(
                        builder, settings.relativeTolerance(), settings.absoluteTolerance(), settings.maxSteps()));
        Variable solution = Variable.buffer("solution", Type.REAL, Variable.Scope.LOCAL);
        Variable sensitivities = Variable.buffer("sensitivities", Type.REAL, Variable.Scope.LOCAL);
        rate.call(
                builder,
                (function, inputCount) -> new OdeSolver(method, function, inputCount),
                List.of(Tensor.scalar(start), initial),
                inputs,
                List.of(solution, sensitivities));
        List<Node> sizes = List.of(times.length(), states);
        return Tensor.view(sizes, new Tensor.Storage(solution, Node.of(0), List.of(states, Node.of(1))));
    }

    private static Tensor increasing(Builder builder, Node start, Tensor times) {
        Node first = times.at(builder, Node.of(0));
        builder.require(start.lt(first), "the initial time {} must come before the first time, {}", start, first);
        builder.loop(times.length().minus(1), i -> {
            Node time = times.at(builder, i);
            Node next = times.at(builder, i.plus(1));
            builder.require(time.le(next), "the times must be sorted, but {} comes before {}", time, next);
        });
        return times;
    }

    @Override
    public String name() {
        return "solveOde";
    }

    @Override
    public Worker newWorker() {
        return new OdeWorker(method, function, inputCount);
    }
}
