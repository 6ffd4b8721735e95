package org.kemiri.internal.runtime;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Function;

/** One way of running a program's procedures, with the code of the functions that they have called so far. */
public abstract class Engine {
    private final Object emitting;
    private final Map<List<Object>, Executable> functions = new HashMap<>();

    /** @param emitting the lock under which the program's front end runs */
    protected Engine(Object emitting) {
        this.emitting = emitting;
    }

    /** Code for {@code transform} applied to the procedure. */
    public abstract Executable code(Block procedure, UnaryOperator<Block> transform);

    Executable code(Function function, UnaryOperator<Block> transform) {
        synchronized (emitting) {
            return functions.computeIfAbsent(List.of(function, transform), unused -> code(function.emit(), transform));
        }
    }
}
