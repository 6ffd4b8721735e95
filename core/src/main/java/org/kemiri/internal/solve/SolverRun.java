package org.kemiri.internal.solve;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Buffer;
import org.kemiri.internal.ir.Function;
import org.kemiri.internal.ir.Routine;
import org.kemiri.internal.ir.Type;

/** A solver's worker, with the run-time half of its {@link Callback}. Its own operands start the function's reals. */
abstract class SolverRun implements Routine.Worker {
    /** The user's function, for messages. */
    final String name;

    private final int integersInput;
    private final int inputCount;
    private Function.@Nullable Instance function;
    private Buffer reals = new Buffer(Type.REAL);
    private int ownCount;
    private double[] unit = {};
    private @Nullable Switches switches;

    /** The positions, among the function's reals, of the arguments that need adjoints. */
    int[] active = {};

    int activeCount;

    SolverRun(String name, int ownInputs, int inputCount) {
        this.name = name;
        this.integersInput = ownInputs;
        this.inputCount = inputCount;
    }

    /** Loads the callback's arguments behind room for the solver's own reals. */
    final void prepare(Routine.Operands operands, int ownReals) {
        function = operands.function(0);
        function.intArguments().copyFrom(operands.input(integersInput));
        reals = function.arguments().resize(ownReals);
        ownCount = ownReals;
        activeCount = 0;
        for (int input = integersInput + 1; input < inputCount; input++) {
            Buffer argument = operands.input(input);
            int offset = reals.length;
            System.arraycopy(argument.reals, 0, reals.resize(offset + argument.length).reals, offset, argument.length);
            if (operands.isActive(input)) {
                active = active.length < reals.length ? Arrays.copyOf(active, reals.length) : active;
                for (int i = offset; i < reals.length; i++) {
                    active[activeCount++] = i;
                }
            }
        }
        unit = unit.length < ownReals ? new double[ownReals] : unit;
    }

    /** Where the solver writes its own reals before a call. */
    final double[] point() {
        return reals.reals;
    }

    final double[] evaluate() {
        function().call();
        return results();
    }

    /** Prints nothing. */
    final double[] evaluateQuietly() {
        gradient(0);
        return results();
    }

    /** The results of the last call or gradient. */
    final double[] results() {
        return function().results().reals;
    }

    /** The gradient of one result in all the function's reals. */
    final double[] gradient(int result) {
        for (int i = 0; i < ownCount; i++) {
            unit[i] = i == result ? 1 : 0;
        }
        return pullBack(unit);
    }

    final double[] pullBack(double[] weights) {
        return function().pullBack(weights);
    }

    /** Adds one value for each of {@link #active}, from an offset on, to the adjoints of the callback's arguments. */
    final void addToArguments(Routine.Operands operands, double[] values, int offset) {
        for (int input = integersInput + 1; input < inputCount; input++) {
            double[] adjoint = operands.inputAdjoint(input);
            for (int i = 0; adjoint != null && i < operands.input(input).length; i++) {
                adjoint[i] += values[offset++];
            }
        }
    }

    /** Along the solver's first real. */
    final Switches switches() {
        if (switches == null) {
            switches = new Switches(function(), this::moveAlong);
        }
        return switches;
    }

    /** Sets the solver's first real, and any that follow from it. */
    void moveAlong(double x) {
        point()[0] = x;
    }

    final Function.Instance function() {
        return Objects.requireNonNull(function);
    }
}
