package org.kemiri.internal.model.builtin;

import java.util.List;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Tensor;

/**
 * Related built-ins. They are listed as text and defined in a switch, because a lambda for each would cost a cold JVM
 * more than compiling a program does.
 */
interface Section {
    /** Lines of the form {@code name name: form; form}, where each form is a {@link Form}. Families list their own. */
    default String table() {
        return "";
    }

    Tensor value(Call call);

    /** For functions that return a tuple to override. */
    default List<Tensor> emit(Call call) {
        return List.of(value(call));
    }

    /** Adds a density to a cell. */
    default void addTo(Variable cell, Call call) {
        throw call.unknown();
    }
}
