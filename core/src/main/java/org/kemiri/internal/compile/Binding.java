package org.kemiri.internal.compile;

import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.kemiri.DataException;
import org.kemiri.Layout;
import org.kemiri.Values;
import org.kemiri.internal.autodiff.ChainRule;
import org.kemiri.internal.compile.Compilation.Task;
import org.kemiri.internal.ir.Buffer;
import org.kemiri.internal.ir.Context;
import org.kemiri.internal.ir.Failure;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.runtime.Executable;
import org.kemiri.internal.runtime.Frame;
import org.kemiri.internal.runtime.Interpreter;

/** A compilation with one data set: what its bind procedure left in shared variables. Safe to share between threads. */
public final class Binding {
    private static final long COUNTING_WORK_LIMIT = 100_000;

    private final Compilation compilation;
    private final Map<Variable, Buffer> shared = new IdentityHashMap<>(64);
    private final Map<Task, Executable> fastGradients = new ConcurrentHashMap<>(2);
    private final Map<Task, Executable> completeGradients = new ConcurrentHashMap<>(2);
    private final Layout layout;
    private final Layout coordinates;
    private long operations = -1;

    /**
     * @param fixed work that other bindings may already have done
     * @throws DataException if the model refuses the data
     */
    public Binding(
            Compilation compilation,
            @Nullable FixedWork fixed,
            String name,
            Values data,
            long seed,
            Consumer<String> printer) {
        this.compilation = compilation;
        Consumer<Frame> setUp = frame -> {
            frame.context().inputs = data;
            frame.context().rng = new SplittableRandom(seed);
        };
        Frame frame = frame(printer, false);
        setUp.accept(frame);
        FixedWork.Done done = fixed == null ? null : fixed.doneFor(data);
        if (done != null) {
            shared.putAll(done.buffers());
        }
        try {
            (done == null ? compilation.compiled(Task.BIND) : done.rest())
                    .link(frame)
                    .run();
        } catch (Failure | IndexOutOfBoundsException e) {
            // The replay must not write to buffers that other bindings read.
            shared.clear();
            Failure failure = explain(Task.BIND, setUp, e);
            throw new DataException("cannot bind " + name + ": " + failure.text(), failure);
        }
        layout = frame.context().layout.build();
        coordinates = frame.context().coordinates.build();
    }

    public Layout layout() {
        return layout;
    }

    public int dimension() {
        return coordinates.width();
    }

    public Layout coordinates() {
        return coordinates;
    }

    Frame frame(Consumer<String> printer, boolean interpreted) {
        Context context = new Context();
        context.printer = printer;
        return compilation.frame(shared, context, interpreted);
    }

    Executable code(Task task, boolean interpreted) {
        return interpreted ? compilation.interpreted(task) : compilation.compiled(task);
    }

    Executable interpretedGradient(Task density) {
        return compilation.interpretedGradient(density);
    }

    Executable tracedGradient(Task density, ChainRule rule) {
        return compilation.tracedGradient(density, rule);
    }

    /** Code that may throw {@link Failure#ASSUMPTION}. */
    Executable fastGradient(Task density) {
        return fastGradients.computeIfAbsent(
                density, unused -> prepare(density, true).orElseGet(() -> completeGradient(density)));
    }

    /** If the data alone fails a check, the density fails everywhere, and the interpreter knows best how. */
    Executable completeGradient(Task density) {
        return completeGradients.computeIfAbsent(
                density, unused -> prepare(density, false).orElseGet(() -> interpretedGradient(density)));
    }

    private Optional<Executable> prepare(Task density, boolean speculate) {
        return compilation.compiledGradient(density, speculate, frame(line -> {}, false));
    }

    /** Runs a procedure in the interpreter, without printing, and gives its first failure. */
    public Optional<Failure> replay(Task task, Consumer<Frame> setUp) {
        Frame frame = frame(line -> {}, true);
        setUp.accept(frame);
        return Optional.ofNullable(failureOf(compilation.interpreted(task).link(frame)));
    }

    /** A failure that only the gradient meets, as when a solver cannot hold derivatives to its tolerance. */
    public Optional<Failure> replayGradient(Task density, double[] position) {
        Frame frame = frame(line -> {}, true);
        frame.buffer(Variable.POSITION).wrap(position);
        frame.buffer(Variable.GRADIENT).allocate(position.length, 0);
        frame.buffer(Variable.DENSITY).allocate(1, 0);
        return Optional.ofNullable(failureOf(interpretedGradient(density).link(frame)));
    }

    /** The failure behind an exception from compiled code, which may have reordered the checks. */
    Failure explain(Task task, Consumer<Frame> setUp, RuntimeException thrown) {
        if (thrown == Context.ENDLESS) {
            return Context.ENDLESS;
        }
        return replay(task, setUp).orElseGet(() -> {
            // An exhausted stack need not recur.
            if (thrown instanceof Failure failure
                    && failure != Failure.FATAL
                    && failure != Failure.REJECT
                    && failure != Failure.LIMIT) {
                return failure;
            }
            throw new IllegalStateException("compiled code failed where the interpreter does not", thrown);
        });
    }

    /** @throws DataException if a value has the wrong size or breaks its constraint */
    public double[] unconstrain(Values parameters, double[] fallback) {
        double[] position = fallback.clone();
        Consumer<Frame> setUp = frame -> {
            frame.context().inputs = parameters;
            frame.buffer(Variable.POSITION).wrap(position);
        };
        Frame frame = frame(line -> {}, false);
        setUp.accept(frame);
        try {
            compilation.compiled(Task.UNCONSTRAIN).link(frame).run();
        } catch (Failure | IndexOutOfBoundsException e) {
            throw new DataException(explain(Task.UNCONSTRAIN, setUp, e).text());
        }
        return position;
    }

    /** The operations in the density at the origin, or up to its first failure there. */
    public synchronized long countOperations() {
        if (operations < 0) {
            Frame frame = frame(line -> {}, true);
            frame.buffer(Variable.POSITION).allocate(dimension(), 0);
            frame.context().workLimit = COUNTING_WORK_LIMIT;
            Interpreter interpreter = new Interpreter(compilation.procedure(Task.DENSITY), frame);
            failureOf(interpreter);
            operations = interpreter.operations();
        }
        return operations;
    }

    private static @Nullable Failure failureOf(Runnable procedure) {
        try {
            procedure.run();
            return null;
        } catch (Failure failure) {
            return failure;
        }
    }
}
