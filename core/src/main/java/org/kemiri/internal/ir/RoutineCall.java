package org.kemiri.internal.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * What a {@code CALL} node runs, and on which buffers. The node's own inputs are the routine's integers.
 *
 * @param where the position in the user's model, for messages
 * @param active the positions of the inputs that need adjoints
 * @param inputAdjoints a buffer for each of {@code active}, in a backward call
 * @param outputAdjoints a buffer for each real output, in a backward call
 */
public record RoutineCall(
        Routine routine,
        String where,
        List<Variable> inputs,
        List<Variable> outputs,
        List<Function> functions,
        List<Integer> active,
        List<Variable> inputAdjoints,
        List<Variable> outputAdjoints) {

    public boolean isBackward() {
        return !inputAdjoints.isEmpty();
    }

    public List<Variable> reads() {
        return isBackward() ? join(join(inputs, outputs), join(inputAdjoints, outputAdjoints)) : inputs;
    }

    public List<Variable> writes() {
        return isBackward() ? join(inputAdjoints, outputAdjoints) : outputs;
    }

    public RoutineCall withAdjoints(List<Integer> active, List<Variable> ofInputs, List<Variable> ofOutputs) {
        return new RoutineCall(routine, where, inputs, outputs, functions, active, ofInputs, ofOutputs);
    }

    public RoutineCall rename(UnaryOperator<Variable> names) {
        return new RoutineCall(
                routine,
                where,
                rename(inputs, names),
                rename(outputs, names),
                functions,
                active,
                rename(inputAdjoints, names),
                rename(outputAdjoints, names));
    }

    private static List<Variable> rename(List<Variable> variables, UnaryOperator<Variable> names) {
        List<Variable> renamed = new ArrayList<>(variables);
        renamed.replaceAll(names);
        return renamed;
    }

    private static List<Variable> join(List<Variable> first, List<Variable> second) {
        List<Variable> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }

    @Override
    public String toString() {
        return routine.name();
    }
}
