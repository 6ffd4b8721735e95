package org.kemiri.internal.runtime;

import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.kemiri.internal.autodiff.Differentiate;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Function;

/** One way of running a program's procedures, with the code of the functions that they have called so far. */
public abstract class Engine {
    private final Object emitting;
    private final Map<Function, Code> values = new IdentityHashMap<>();
    private final Map<Function, Code> pullBacks = new IdentityHashMap<>();

    /** @param emitting the lock under which the program's front end runs */
    protected Engine(Object emitting) {
        this.emitting = emitting;
    }

    /** Code for {@code transform} applied to the procedure. */
    public abstract Code code(Block procedure, UnaryOperator<Block> transform);

    Code value(Function function) {
        synchronized (emitting) {
            return values.computeIfAbsent(function, unused -> code(function.emit(), UnaryOperator.identity()));
        }
    }

    Code pullBack(Function function) {
        synchronized (emitting) {
            return pullBacks.computeIfAbsent(function, unused -> code(function.emit(), Differentiate::pullBack));
        }
    }
}
