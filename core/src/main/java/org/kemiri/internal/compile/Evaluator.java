package org.kemiri.internal.compile;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.kemiri.LogDensity;
import org.kemiri.ModelException;
import org.kemiri.internal.compile.Compilation.Task;
import org.kemiri.internal.ir.Buffer;
import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Context;
import org.kemiri.internal.ir.Failure;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.runtime.Frame;
import org.kemiri.internal.runtime.Linked;

/** One thread's copy of a bound model's gradient. */
public final class Evaluator implements LogDensity {
    private final Binding binding;
    private final Task task;
    private final int dimension;
    private final Context context;
    private final Buffer positionPort;
    private final Buffer gradientPort;
    private final double[] density = new double[1];
    private final Frame frame;
    private final Linked code;
    private @Nullable Linked completeCode;

    public Evaluator(Binding binding, Task task, boolean interpreted, Consumer<String> printer) {
        this.binding = binding;
        this.task = task;
        dimension = binding.dimension();
        frame = binding.frame(printer, interpreted);
        context = frame.context();
        positionPort = frame.buffer(Variable.POSITION);
        gradientPort = frame.buffer(Variable.GRADIENT);
        frame.buffer(Variable.DENSITY).wrap(density);
        code = (interpreted ? binding.interpretedGradient(task) : binding.fastGradient(task)).link(frame);
    }

    @Override
    public double evaluate(double[] position, double[] gradient) {
        if (position.length != dimension || gradient.length != dimension) {
            throw new IllegalArgumentException("expected " + dimension + " coordinates, got a position of "
                    + position.length + " and a gradient of " + gradient.length);
        }
        positionPort.wrap(position);
        gradientPort.wrap(gradient);
        return run(code, position);
    }

    private double run(Linked gradient, double[] position) {
        context.reset();
        try {
            gradient.run();
            return density[0];
        } catch (Failure | IndexOutOfBoundsException e) {
            return failed(position, e);
        }
    }

    private double failed(double[] position, RuntimeException thrown) {
        if (thrown instanceof Failure known && known.kind() == Check.ASSUMPTION) {
            if (completeCode == null) {
                completeCode = binding.completeGradient(task).link(frame);
            }
            return run(completeCode, position);
        }
        Failure failure =
                thrown instanceof Failure known && (known.kind() == Check.REJECT || known.kind() == Check.LIMIT)
                        ? known
                        : binding.explain(
                                task, replay -> replay.buffer(Variable.POSITION).wrap(position), thrown);
        if (failure.kind() == Check.FATAL) {
            throw new ModelException(failure.text(), failure);
        }
        return Double.NEGATIVE_INFINITY;
    }
}
