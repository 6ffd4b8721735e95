package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.kemiri.Input;
import org.kemiri.Values;
import org.kemiri.internal.data.Completion;
import org.kemiri.internal.data.Order;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Source;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.tensor.Inputs;
import org.kemiri.internal.tensor.Sizes;
import org.kemiri.internal.tensor.Tensor;
import org.kemiri.util.internal.Sha256;

/** What all the programs that are made from one graph share: how they describe, check and read their data. */
abstract class GraphSource implements Source {
    final Graph graph;
    private final List<Declaration> reading;
    private final Set<Declaration> gappy;
    private final Completion completion;
    private final List<Input> inputs = new ArrayList<>();

    /** @param reading the variables that this program takes as data */
    GraphSource(Graph graph, List<Declaration> reading) {
        this(graph, reading, Set.of());
    }

    /** @param gappy those of them that may have gaps here, whatever the model says */
    GraphSource(Graph graph, List<Declaration> reading, Set<Declaration> gappy) {
        this.gappy = gappy;
        this.graph = graph;
        this.reading = List.copyOf(reading);
        for (Axis axis : graph.axes) {
            if (!axis.isFixed()) {
                inputs.add(new Input(axis.name(), true, List.of()));
            }
        }
        List<Completion.Slot> slots = new ArrayList<>();
        for (Declaration statement : graph.statements) {
            boolean required = reading.contains(statement);
            if (required || statement.isInput()) {
                slots.add(slot(statement, required));
            }
            if (required) {
                inputs.add(slots.get(slots.size() - 1).input());
            }
        }
        List<String> sizes = new ArrayList<>();
        for (Axis axis : graph.axes) {
            sizes.add(axis.spelling());
        }
        completion = new Completion(graph.name, slots, sizes, this::orderOf);
    }

    private Completion.Slot slot(Declaration statement, boolean required) {
        List<String> sizes = new ArrayList<>();
        for (Axis axis : statement.axes()) {
            sizes.add(axis.spelling());
        }
        Input input = new Input(
                statement.name,
                statement.term.type() == Type.INT,
                sizes,
                statement.range == null ? null : statement.range.spelling(),
                hasGaps(statement));
        return new Completion.Slot(
                input, statement.where, required, graph.mayBeInfinite(statement), statement.isInput());
    }

    private boolean hasGaps(Declaration variable) {
        return variable.allowsMissing() || gappy.contains(variable);
    }

    @Override
    public final String name() {
        return graph.name;
    }

    @Override
    public final List<Input> inputs() {
        return Collections.unmodifiableList(inputs);
    }

    @Override
    public Values prepare(Values data) {
        return completion.complete(data);
    }

    @Override
    public final Order orderOf(String size) {
        for (Axis axis : graph.axes) {
            if (axis.spelling().equals(size)) {
                return graph.orderOf(axis);
            }
        }
        return Order.ANY;
    }

    @Override
    public final boolean keepsLabels() {
        return true;
    }

    @Override
    public final List<String> outline() {
        return graph.outline();
    }

    @Override
    public final String fingerprint() {
        return new Sha256().add(String.join("\n", outline())).finish();
    }

    /**
     * Reads the sizes and the data. Data that may have gaps is not bound in the scope that comes back, but put in {@code
     * withGaps}.
     */
    final Scope read(Builder builder, Map<Declaration, Tensor> withGaps) {
        Scope scope = new Scope(builder);
        for (Axis axis : graph.axes) {
            if (isSingle(axis)) {
                scope.bindData(axis.size(), Tensor.scalar(Node.of(1)));
            } else if (!axis.isFixed()) {
                scope.bindData(axis.size(), Inputs.data(builder, axis.name(), Type.INT, List.of()));
            }
        }
        for (Declaration variable : reading) {
            Type type = hasGaps(variable) ? Type.REAL : variable.term.type();
            Tensor value = Inputs.data(builder, variable.name, type, scope.sizes(variable.axes()));
            value = variable.range == null ? value : value.map(type, position -> position.minus(1));
            if (hasGaps(variable)) {
                withGaps.put(variable, value);
            } else {
                scope.bindData(variable.term, value);
            }
        }
        return scope;
    }

    /** Whether this program is only ever bound with one position on the axis. */
    boolean isSingle(Axis axis) {
        return false;
    }

    /** Checks what can be known of each distribution from the data alone. */
    final void checkData(Scope data, Map<Declaration, Tensor> withGaps) {
        Scope scope = data.nested();
        for (Declaration statement : graph.statements) {
            if (statement.isRandom()) {
                scope.builder.at(statement.where);
                Sizes.checkNew(scope.builder, statement.name, scope.sizes(statement.axes()));
                statement
                        .law()
                        .checkData(scope, statement, withGaps.getOrDefault(statement, scope.find(statement.term)));
            }
        }
        scope.builder.at("");
    }

    /** A value as files and draws hold it. */
    static Tensor outward(Declaration variable, Tensor value) {
        return variable.range == null ? value : value.map(value.type(), position -> position.plus(1));
    }
}
