package org.kemiri.internal.runtime;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Buffer;
import org.kemiri.internal.ir.Context;
import org.kemiri.internal.ir.Failure;
import org.kemiri.internal.ir.Function;
import org.kemiri.internal.ir.Routine;
import org.kemiri.internal.ir.RoutineCall;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;

/** One call of a routine, with its operands looked up once. The caller fills {@link #integers}, then runs it. */
public final class CallSite implements Routine.Operands {
    public final int[] integers;
    private final RoutineCall call;
    private final boolean backward;
    private final Frame frame;
    private final Context context;
    private final Routine.Worker worker;
    private final Buffer[] inputs;
    private final Buffer[] outputs;
    private final boolean[] active;
    private final Buffer[] inputAdjoints;
    private final Buffer[] outputAdjoints;
    private final Function.Instance[] functions;

    CallSite(RoutineCall call, int integerCount, Frame frame) {
        this.call = call;
        this.frame = frame;
        backward = call.isBackward();
        context = frame.context();
        worker = call.routine().newWorker();
        integers = new int[integerCount];
        inputs = new Buffer[call.inputs().size()];
        active = new boolean[inputs.length];
        inputAdjoints = new Buffer[inputs.length];
        for (int i = 0, adjoint = 0; i < inputs.length; i++) {
            inputs[i] = frame.buffer(call.inputs().get(i));
            active[i] = call.active().contains(i);
            if (backward && active[i]) {
                inputAdjoints[i] = frame.buffer(call.inputAdjoints().get(adjoint++));
            }
        }
        outputs = new Buffer[call.outputs().size()];
        outputAdjoints = new Buffer[outputs.length];
        for (int i = 0, adjoint = 0; i < outputs.length; i++) {
            outputs[i] = frame.buffer(call.outputs().get(i));
            if (backward && outputs[i].type() == Type.REAL) {
                outputAdjoints[i] = frame.buffer(call.outputAdjoints().get(adjoint++));
            }
        }
        functions = new Function.Instance[call.functions().size()];
        for (int i = 0; i < functions.length; i++) {
            functions[i] = new FunctionInstance(call.functions().get(i), frame.callee());
        }
    }

    public void run() {
        try {
            if (!backward) {
                worker.forward(this);
            } else if (hasAdjoint()) {
                worker.backward(this);
            }
        } catch (Failure failure) {
            throw failure.at(call.where());
        }
    }

    /** A frame on which another thread can do part of the call's work. It sees the given buffers of the caller's. */
    public Frame helperFrame(List<Variable> common) {
        Map<Variable, Buffer> buffers = new HashMap<>();
        common.forEach(variable -> buffers.put(variable, frame.buffer(variable)));
        return frame.helper(buffers);
    }

    /** Outputs that reach nothing pass nothing back, even where the routine has no finite derivative. */
    private boolean hasAdjoint() {
        for (Buffer adjoints : outputAdjoints) {
            for (int i = 0; adjoints != null && i < adjoints.length; i++) {
                if (adjoints.reals[i] != 0) {
                    return true;
                }
            }
        }
        return false;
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
        return active[input];
    }

    @Override
    public double @Nullable [] inputAdjoint(int position) {
        return backward && active[position] ? inputAdjoints[position].reals : null;
    }

    @Override
    public double[] outputAdjoint(int position) {
        return outputAdjoints[position].reals;
    }

    @Override
    public Function.Instance function(int position) {
        return functions[position];
    }

    @Override
    public Context context() {
        return context;
    }
}
