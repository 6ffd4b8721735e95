package org.kemiri.internal.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.kemiri.Layout;
import org.kemiri.NdArray;
import org.kemiri.Values;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Routine;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.tensor.Outputs;
import org.kemiri.internal.tensor.Tensor;

/** The outputs of a program, by name. Each carries the labels that the data gives its axes. */
final class Row {
    private final Scope scope;
    private final Outputs outputs;
    private final Map<String, Tensor> places = new HashMap<>();

    Row(Scope scope, Outputs outputs) {
        this.scope = scope;
        this.outputs = outputs;
    }

    void declare(String name, Layout.Role role, Term like) {
        declare(name, role, like.type(), scope.sizes(like.axes()));
        if (like.rank() > 0) {
            scope.builder.call(new Label(name, like.axes()), List.of(), List.of(), List.of());
        }
    }

    void declare(String name, Layout.Role role, Type type, List<Node> sizes) {
        places.put(name, outputs.declare(name, role, type, sizes));
    }

    Tensor place(String name) {
        return Objects.requireNonNull(places.get(name));
    }

    static List<List<String>> labels(Values data, List<Axis> axes) {
        List<List<String>> labels = new ArrayList<>();
        for (Axis axis : axes) {
            NdArray size = axis.isFixed() ? null : data.find(axis.name()).orElse(null);
            labels.add(size == null ? List.of() : size.labels());
        }
        return labels;
    }

    private record Label(String name, List<Axis> axes) implements Routine, Routine.Worker {
        @Override
        public Worker newWorker() {
            return this;
        }

        @Override
        public boolean isPure() {
            return false;
        }

        @Override
        public void forward(Operands operands) {
            operands.context().layout.label(name, labels(operands.context().inputs, axes));
        }
    }
}
