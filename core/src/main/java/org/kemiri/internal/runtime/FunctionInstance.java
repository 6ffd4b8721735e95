package org.kemiri.internal.runtime;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.autodiff.Differentiate;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Buffer;
import org.kemiri.internal.ir.Context;
import org.kemiri.internal.ir.Failure;
import org.kemiri.internal.ir.Function;
import org.kemiri.internal.ir.Variable;

/** A function on a frame of its own. It is linked on first use, so recursion grows one frame for each level reached. */
final class FunctionInstance implements Function.Instance {
    private static final UnaryOperator<Block> VALUE = UnaryOperator.identity();
    private static final UnaryOperator<Block> PULL_BACK = Differentiate::pullBack;

    private final Function function;
    private final Frame frame;
    private final Context context;
    private final Buffer intArguments;
    private final Buffer arguments;
    private final Buffer intResults;
    private final Buffer results;
    private final Buffer seed;
    private final Buffer gradient;
    private @Nullable Runnable value;
    private @Nullable Runnable pullBack;

    FunctionInstance(Function function, Frame frame) {
        this.function = function;
        this.frame = frame;
        context = frame.context();
        intArguments = frame.buffer(Function.INT_ARGUMENTS);
        arguments = frame.buffer(Function.ARGUMENTS);
        intResults = frame.buffer(Function.INT_RESULTS);
        results = frame.buffer(Function.RESULTS);
        seed = frame.buffer(Differentiate.SEED);
        gradient = frame.buffer(Variable.GRADIENT);
    }

    @Override
    public Buffer intArguments() {
        return intArguments;
    }

    @Override
    public Buffer arguments() {
        return arguments;
    }

    @Override
    public Buffer intResults() {
        return intResults;
    }

    @Override
    public Buffer results() {
        return results;
    }

    @Override
    public void call() {
        if (value == null) {
            value = link(VALUE);
        }
        run(value);
    }

    @Override
    public double[] pullBack(double[] resultAdjoints) {
        if (pullBack == null) {
            pullBack = link(PULL_BACK);
        }
        seed.wrap(resultAdjoints);
        runMuted(pullBack);
        return gradient.reals;
    }

    @Override
    public Function.Derived derive(UnaryOperator<Block> transform) {
        Runnable derived = link(transform);
        Buffer inputPort = frame.buffer(Function.INPUT);
        Buffer outputPort = frame.buffer(Function.OUTPUT);
        return (input, output) -> {
            inputPort.wrap(input);
            outputPort.wrap(output);
            runMuted(derived);
        };
    }

    private Runnable link(UnaryOperator<Block> transform) {
        return frame.engine().code(function, transform).link(frame);
    }

    private void runMuted(Runnable body) {
        context.muted++;
        try {
            run(body);
        } finally {
            context.muted--;
        }
    }

    private void run(Runnable body) {
        context.poll();
        try {
            if (++context.callDepth > Context.RECURSION_LIMIT) {
                throw tooDeep();
            }
            body.run();
        } catch (StackOverflowError e) {
            throw tooDeep();
        } finally {
            context.callDepth--;
        }
    }

    private Failure tooDeep() {
        return Failure.exhausted(function.name() + " recurses too deeply (the limit is " + Context.RECURSION_LIMIT
                + " calls, or the thread's stack): check its base case, or use a loop");
    }
}
