package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.kemiri.Layout;
import org.kemiri.Values;
import org.kemiri.internal.ir.Node;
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
        outputs.label(name, spellings(like.axes()));
    }

    void declare(String name, Layout.Role role, Type type, List<Node> sizes) {
        places.put(name, outputs.declare(name, role, type, sizes));
    }

    Tensor place(String name) {
        return Objects.requireNonNull(places.get(name));
    }

    static List<List<String>> labels(Values data, List<Axis> axes) {
        return Outputs.labels(data, spellings(axes));
    }

    private static List<String> spellings(List<Axis> axes) {
        List<String> spellings = new ArrayList<>();
        for (Axis axis : axes) {
            spellings.add(axis.spelling());
        }
        return spellings;
    }
}
