package org.kemiri.internal.runtime;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.autodiff.ChainRule;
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
    private static final UnaryOperator<Block> PULL_BACK = body -> Differentiate.pullBack(body, ChainRule.PLAIN);
    private static final UnaryOperator<Block> CAREFUL_PULL_BACK =
            body -> Differentiate.pullBack(body, ChainRule.CAREFUL);

    /** Equal ones share their code. */
    private record Transform(Function.Derivation derivation, boolean careful) implements UnaryOperator<Block> {
        @Override
        public Block apply(Block body) {
            return derivation.apply(body, careful);
        }
    }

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
    private boolean retries;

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
        return pullBack(resultAdjoints, true);
    }

    @Override
    public double[] passBack(double[] resultAdjoints) {
        return pullBack(resultAdjoints, false);
    }

    private double[] pullBack(double[] resultAdjoints, boolean mayRetry) {
        retries = mayRetry;
        if (pullBack == null) {
            pullBack = new Retry(context, link(PULL_BACK), () -> link(CAREFUL_PULL_BACK)) {
                @Override
                protected boolean needsCare() {
                    return retries
                            && !Buffer.areFinite(gradient.reals, gradient.length)
                            && Buffer.areFinite(results.reals, results.length);
                }
            };
        }
        seed.wrap(resultAdjoints);
        runMuted(pullBack);
        return gradient.reals;
    }

    @Override
    public Function.Derived derive(Function.Derivation derivation) {
        Buffer inputPort = frame.buffer(Function.INPUT);
        Buffer outputPort = frame.buffer(Function.OUTPUT);
        Runnable derived =
                new Retry(
                        context, link(new Transform(derivation, false)), () -> link(new Transform(derivation, true))) {
                    @Override
                    protected boolean needsCare() {
                        return derivation.needsCare(outputPort.reals);
                    }
                };
        return (input, output) -> {
            inputPort.wrap(input);
            outputPort.wrap(output);
            runMuted(derived);
        };
    }

    private Linked link(UnaryOperator<Block> transform) {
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
