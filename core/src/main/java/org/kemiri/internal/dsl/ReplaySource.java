package org.kemiri.internal.dsl;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.kemiri.Layout;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.tensor.Inputs;
import org.kemiri.internal.tensor.Outputs;
import org.kemiri.internal.tensor.Tensor;

/**
 * The program for a {@link Replay}. One call of its recorder handles a batch of draws: the position holds the batch's
 * stretch of each input column in turn, and the row that of each result column.
 */
final class ReplaySource extends GraphSource {
    /** The data that gives the number of draws in a batch. */
    static final String BATCH = "draws__";

    private final Replay replay;
    private final Set<Axis> single;

    /** @param single axes with one position, whose loops then vanish: they would cost more than a row's arithmetic */
    ReplaySource(Replay replay, Set<Axis> single) {
        super(replay.graph, replay.reading, replay.optional);
        this.replay = replay;
        this.single = single;
    }

    @Override
    boolean isSingle(Axis axis) {
        return single.contains(axis);
    }

    @Override
    public Bound bind(Builder builder) {
        Map<Declaration, Tensor> withGaps = new HashMap<>();
        Scope data = read(builder, withGaps);
        if (replay.task == Replay.Task.SCORE_NEW) {
            checkData(data, withGaps);
        }
        Node batch = Inputs.data(builder, BATCH, Type.INT, List.of()).at(builder);
        Outputs outputs = new Outputs(builder);
        Map<String, Tensor> fitted = new HashMap<>();
        Map<String, Tensor> remembered = new HashMap<>();
        Map<String, Tensor> results = new HashMap<>();
        for (Replay.Port port : replay.fitted) {
            fitted.put(port.name(), outputs.coordinates(port.name(), sizes(data, batch, port), 0));
        }
        for (Replay.Port port : replay.remembered) {
            remembered.put(port.name(), outputs.coordinates(port.name() + "__", sizes(data, batch, port), 0));
        }
        for (Replay.Port port : replay.results) {
            results.put(
                    port.name(),
                    outputs.declare(port.name(), Layout.Role.GENERATED, Type.REAL, sizes(data, batch, port)));
        }
        return new Forward() {
            @Override
            public void record(Builder recording) {
                Scope shared = data.in(recording);
                // What depends on data alone is emitted here, before the loop.
                for (Term summary : replay.task.hasNewData() ? Set.<Term>of() : replay.roles.frozen.keySet()) {
                    shared.find(summary);
                }
                recording.loop(
                        batch, draw -> new Pass(shared.nested(), draw, withGaps, fitted, remembered, results).run());
            }
        };
    }

    private static List<Node> sizes(Scope scope, Node batch, Replay.Port port) {
        List<Node> sizes = scope.sizes(port.axes());
        sizes.add(0, batch);
        return sizes;
    }

    /** The work for one draw. */
    private final class Pass {
        private final Scope scope;
        private final Node draw;
        private final Map<Declaration, Tensor> withGaps;
        private final Map<String, Tensor> fitted;
        private final Map<String, Tensor> remembered;
        private final Map<String, Tensor> results;

        Pass(
                Scope scope,
                Node draw,
                Map<Declaration, Tensor> withGaps,
                Map<String, Tensor> fitted,
                Map<String, Tensor> remembered,
                Map<String, Tensor> results) {
            this.scope = scope;
            this.draw = draw;
            this.withGaps = withGaps;
            this.fitted = fitted;
            this.remembered = remembered;
            this.results = results;
        }

        void run() {
            replay.roles.frozen.forEach((summary, name) -> recall(summary, name));
            for (Declaration step : replay.steps) {
                scope.builder.at(step.where);
                if (step.isRandom()) {
                    recall(step.firstState, Roles.stateName(step));
                    settle(step);
                }
                if (replay.shown.contains(step)) {
                    show(step);
                }
            }
            if (replay.task == Replay.Task.REMEMBER) {
                replay.roles.frozen.forEach((summary, name) -> write(name, scope.value(summary)));
            }
        }

        private void recall(Term term, String name) {
            Tensor column = remembered.get(name);
            if (column != null) {
                scope.bind(term, column.slice(0, draw).copy(scope.builder));
            }
        }

        /** Gives a random variable its value: that in the data, else the fitted one, else a draw. */
        private void settle(Declaration variable) {
            if (replay.reading.contains(variable) && !withGaps.containsKey(variable)) {
                return;
            }
            Tensor columns = fitted.get(variable.name);
            Tensor known = withGaps.get(variable);
            if (columns != null) {
                Tensor old = columns.slice(0, draw);
                known = known == null ? old : known.zip(Type.REAL, old, (x, y) -> Node.select(x.isNaN(), y, x));
            }
            scope.bind(
                    variable.term,
                    replay.mayDraw(variable)
                            ? variable.law().draw(scope, variable, known)
                            : Objects.requireNonNull(known));
        }

        private void show(Declaration variable) {
            Tensor value = scope.value(variable.term);
            if (replay.task == Replay.Task.PREDICT) {
                write(variable.name, outward(variable, value));
                return;
            }
            Tensor logDensities = variable.law().pointwise(scope, variable, value);
            Tensor given = withGaps.get(variable);
            if (replay.task == Replay.Task.REMEMBER) {
                write(Roles.stateName(variable), scope.value(variable.lastState));
            } else {
                write(
                        variable.name,
                        given == null
                                ? logDensities
                                : logDensities.zip(Type.REAL, given, (log, y) -> Node.select(y.isNaN(), y, log)));
            }
        }

        private void write(String name, Tensor value) {
            Objects.requireNonNull(results.get(name)).slice(0, draw).assign(scope.builder, value);
        }
    }
}
