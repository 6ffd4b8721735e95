package org.kemiri.internal.model.lower;

import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Failure;
import org.kemiri.internal.ir.Function;
import org.kemiri.internal.ir.Routine;

/**
 * The routine that calls a function once. Its inputs and its outputs are a real buffer and an integer one.
 *
 * @param isFallible whether a rejection inside is the function's own fault, and so a {@link Check#LIMIT}
 */
record FunctionCall(String name, boolean isPure, boolean isFallible) implements Routine, Routine.Worker {
    @Override
    public Worker newWorker() {
        return this;
    }

    @Override
    public void forward(Operands operands) {
        Function.Instance function = withArguments(operands);
        try {
            function.call();
        } catch (Failure failure) {
            throw isFallible && failure.kind() == Check.REJECT
                    ? new Failure(
                            Check.LIMIT,
                            name + " rejected a draw that the density is not known to reject: " + failure.text())
                    : failure;
        }
        operands.output(0).copyFrom(function.results());
        operands.output(1).copyFrom(function.intResults());
    }

    @Override
    public void backward(Operands operands) {
        double[] adjoints = operands.inputAdjoint(0);
        if (adjoints != null) {
            double[] pulled = withArguments(operands).passBack(operands.outputAdjoint(0));
            for (int i = 0; i < operands.input(0).length; i++) {
                adjoints[i] += pulled[i];
            }
        }
    }

    private static Function.Instance withArguments(Operands operands) {
        Function.Instance function = operands.function(0);
        function.arguments().copyFrom(operands.input(0));
        function.intArguments().copyFrom(operands.input(1));
        return function;
    }
}
