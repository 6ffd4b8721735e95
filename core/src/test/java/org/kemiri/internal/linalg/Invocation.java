package org.kemiri.internal.linalg;

import java.util.Arrays;
import org.kemiri.internal.ir.Buffer;
import org.kemiri.internal.ir.Context;
import org.kemiri.internal.ir.Function;
import org.kemiri.internal.ir.Routine;
import org.kemiri.internal.ir.Type;

/** A routine's worker with operands of its own, so that a test can run both sweeps directly. */
final class Invocation implements Routine.Operands {
    private static final int MOST_OUTPUTS = 3;

    private final Routine.Worker worker;
    private final int[] integers;
    private final Buffer[] inputs;
    private final double[][] inputAdjoints;
    private final Buffer[] outputs = new Buffer[MOST_OUTPUTS];
    private final double[][] outputAdjoints = new double[MOST_OUTPUTS][];

    Invocation(Routine routine, int[] integers, double[]... values) {
        worker = routine.newWorker();
        this.integers = integers;
        inputs = new Buffer[values.length];
        inputAdjoints = new double[values.length][];
        for (int i = 0; i < values.length; i++) {
            inputs[i] = new Buffer(Type.REAL);
            inputs[i].wrap(values[i]);
            inputAdjoints[i] = new double[values[i].length];
        }
        Arrays.setAll(outputs, i -> new Buffer(Type.REAL));
        worker.forward(this);
        Arrays.setAll(outputAdjoints, i -> new double[outputs[i].length]);
    }

    /** Runs forwards, and returns a sum in which each element of each output has its own weight. */
    double value() {
        worker.forward(this);
        double sum = 0;
        for (int k = 0; k < MOST_OUTPUTS; k++) {
            for (int i = 0; i < outputs[k].length; i++) {
                outputAdjoints[k][i] = Math.cos(k + 1.3 * i);
                sum += outputAdjoints[k][i] * outputs[k].reals[i];
            }
        }
        return sum;
    }

    /** Adds the gradient of {@link #value} to the input adjoints. */
    void addGradient() {
        value();
        worker.backward(this);
    }

    double[] result(int position) {
        return Arrays.copyOf(outputs[position].reals, outputs[position].length);
    }

    int inputCount() {
        return inputs.length;
    }

    @Override
    public int integerCount() {
        return integers.length;
    }

    @Override
    public int integer(int position) {
        return integers[position];
    }

    @Override
    public Buffer input(int position) {
        return inputs[position];
    }

    @Override
    public Buffer output(int position) {
        return outputs[position];
    }

    @Override
    public boolean isActive(int input) {
        return true;
    }

    @Override
    public double[] inputAdjoint(int position) {
        return inputAdjoints[position];
    }

    @Override
    public double[] outputAdjoint(int position) {
        return outputAdjoints[position];
    }

    @Override
    public Function.Instance function(int position) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Context context() {
        throw new UnsupportedOperationException();
    }
}
