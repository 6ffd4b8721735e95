package org.kemiri.internal.compile;

import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.kemiri.internal.autodiff.ChainRule;
import org.kemiri.internal.autodiff.Differentiate;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Buffer;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Context;
import org.kemiri.internal.ir.Failure;
import org.kemiri.internal.ir.Source;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.pass.DetachPosition;
import org.kemiri.internal.pass.Stage;
import org.kemiri.internal.runtime.Engine;
import org.kemiri.internal.runtime.Executable;
import org.kemiri.internal.runtime.Frame;
import org.kemiri.internal.runtime.Interpreter;

/** The procedures of one model, each emitted and compiled on first use. Safe to share between threads. */
public final class Compilation {
    public enum Task {
        BIND,
        DENSITY,
        DENSITY_WITHOUT_JACOBIAN,
        /** {@link #DENSITY} for a caller that ignores the gradient. */
        VALUE,
        RECORD,
        UNCONSTRAIN
    }

    private final Source.Bound bound;
    private final Engine interpreter = Interpreter.engine(this);
    private final Pipeline compiler;
    private final Map<Task, Block> procedures = new EnumMap<>(Task.class);
    private final Map<Task, Executable> compiled = new ConcurrentHashMap<>();
    private final Map<Task, Executable> gradients = new ConcurrentHashMap<>();

    private final Map<Task, CompiledDensity> speculative = new ConcurrentHashMap<>();
    private final Map<Task, CompiledDensity> complete = new ConcurrentHashMap<>();

    public Compilation(Source source, Set<Pass> omitted) {
        compiler = new Pipeline(this, omitted);
        Builder builder = new Builder();
        bound = source.bind(builder);
        procedures.put(Task.BIND, builder.finish());
    }

    /** The procedure as the front end emits it. */
    public synchronized Block procedure(Task task) {
        return procedures.computeIfAbsent(
                task,
                unused -> Builder.procedure(builder -> {
                    switch (task) {
                        case RECORD -> bound.record(builder);
                        case UNCONSTRAIN -> bound.unconstrain(builder);
                        default -> bound.density(builder, task != Task.DENSITY_WITHOUT_JACOBIAN);
                    }
                }));
    }

    public Frame frame(Map<Variable, Buffer> shared, Context context, boolean interpreted) {
        return new Frame(interpreted ? interpreter : compiler, shared, context);
    }

    /** The procedure as emitted, whose failures have messages. */
    public Executable interpreted(Task task) {
        return interpreter.code(procedure(task), UnaryOperator.identity());
    }

    public Executable compiled(Task task) {
        return compiled.computeIfAbsent(task, unused -> compiler.code(procedure(task), UnaryOperator.identity()));
    }

    Stage.Halves stagedBind(Set<String> varying) {
        return compiler.stagedBind(procedure(Task.BIND), varying);
    }

    public Executable interpretedGradient(Task density) {
        return gradients.computeIfAbsent(
                density,
                unused -> new Gradient(
                        rule -> interpreter.code(procedure(density), body -> Differentiate.gradient(body, rule))));
    }

    /** A gradient that fails, with the model's line, at the first adjoint that is not finite. */
    Executable tracedGradient(Task density, ChainRule rule) {
        return interpreter.code(procedure(density), body -> Differentiate.traced(body, rule));
    }

    /**
     * The gradient for one binding, whose data-only work is done here and now.
     *
     * @param speculate whether the code may leave out rare cases, and throw {@link Failure#ASSUMPTION} on meeting one
     */
    Optional<Executable> compiledGradient(Task density, boolean speculate, Frame frame) {
        return (speculate ? speculative : complete)
                .computeIfAbsent(density, unused -> {
                    Block emitted = procedure(density);
                    return new CompiledDensity(
                            compiler, density == Task.VALUE ? DetachPosition.apply(emitted) : emitted, speculate);
                })
                .prepare(frame);
    }
}
