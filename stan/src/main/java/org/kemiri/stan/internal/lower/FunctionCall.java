package org.kemiri.stan.internal.lower;

import org.kemiri.internal.ir.Function;
import org.kemiri.internal.ir.Routine;

/** The routine that calls a function once. Its inputs and its outputs are a real buffer and an integer one. */
record FunctionCall(String name, boolean isPure) implements Routine, Routine.Worker {
    @Override
    public Worker newWorker() {
        return this;
    }

    @Override
    public void forward(Operands operands) {
        Function.Instance function = withArguments(operands);
        function.call();
        operands.output(0).copyFrom(function.results());
        operands.output(1).copyFrom(function.intResults());
    }

    @Override
    public void backward(Operands operands) {
        double[] adjoints = operands.inputAdjoint(0);
        if (adjoints != null) {
            double[] pulled = withArguments(operands).pullBack(operands.outputAdjoint(0));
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
