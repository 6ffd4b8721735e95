package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Tensor;
import org.kemiri.util.internal.Plural;

/** The terms of {@code scan}: states that each step along an axis computes from those of the step before. */
final class StateScan {
    private final Axis steps;
    private final @Nullable Panel panel;
    private final Lambda start;
    private final Lambda step;
    private final boolean isVector;

    /** The axis of the states of one step; none for a single number. */
    private final List<Axis> width;

    /** The groups, if there are any, and then the width. */
    private final List<Axis> stateAxes;

    private StateScan(Axis steps, @Nullable Panel panel, List<Term> initial, List<Term> states, List<Term> next) {
        this.steps = steps;
        this.panel = panel;
        List<Axis> groups = panel == null ? List.of() : List.of(panel.groups());
        List<Axis> along = SplitDensity.concat(groups, List.of(steps));
        if (next.size() != states.size() || states.isEmpty()) {
            throw Mistake.of("scan starts with " + Plural.count(states.size(), "state") + ", and its step gives "
                    + next.size() + ". They must be as many, and at least one");
        }
        for (int i = 0; i < states.size(); i++) {
            List<Axis> shape = states.get(i).axes();
            if (!Collections.disjoint(shape, along)) {
                throw Mistake.of("the state of a scan cannot lie along " + shape + ", as " + initial.get(i)
                        + " does. To start each group from its own value, use current(...)");
            } else if (!next.get(i).axes().stream()
                    .filter(axis -> !along.contains(axis))
                    .toList()
                    .equals(shape)) {
                throw Mistake.of("the state of this scan "
                        + (shape.isEmpty() ? "is a single number" : "lies along " + shape) + ", but its step gives "
                        + next.get(i) + ", along " + next.get(i).axes());
            }
        }
        start = new Lambda(List.of(), groups::contains, initial).requireLocal("scan");
        step = new Lambda(states, along::contains, next).requireLocal("scan");
        isVector = states.get(0).rank() > 0;
        width = states.size() > 1
                ? List.of(Axis.fixed("states", states.size()))
                : states.get(0).axes();
        stateAxes = SplitDensity.concat(groups, width);
    }

    /**
     * For each state, its value after each step.
     *
     * @param states the symbols by which {@code next} knows the states: numbers, or one vector
     */
    static List<Term> of(Axis steps, @Nullable Panel panel, List<Term> initial, List<Term> states, List<Term> next) {
        var recursion = new StateScan(steps, panel, initial, states, next);
        Term fitted = recursion.term(null);
        Term all = fitted.stepping(panel, recursion.term(recursion.last(fitted)));
        return states.size() == 1
                ? List.of(all)
                : IntStream.range(0, states.size())
                        .mapToObj(i -> Formulas.slice(all, 1, i))
                        .toList();
    }

    private List<Term> shape() {
        List<Term> shape = new ArrayList<>(Axis.sizes(SplitDensity.concat(stateAxes, List.of(steps))));
        shape.addAll(panel == null ? List.of() : List.of(panel.index()));
        return shape;
    }

    /** @param before the states to go on from, which are NaN for a group that has taken no step */
    private Term term(@Nullable Term before) {
        List<Term> inputs = new ArrayList<>(SplitDensity.concat(step.inputs(), start.inputs()));
        inputs.addAll(shape());
        inputs.addAll(before == null ? List.of() : List.of(before));
        return Term.reading(
                        "scan#" + start.digest() + step.digest(),
                        Type.REAL,
                        SplitDensity.concat(List.of(steps), width),
                        inputs,
                        (builder, in) -> emit(builder, in, before == null ? null : before.in(in)))
                .spanning(SplitDensity.concat(SplitDensity.concat(start.spans(), step.spans()), width));
    }

    private Tensor emit(Builder builder, Map<Term, Tensor> in, @Nullable Tensor before) {
        Node count = steps.size(builder, in);
        Tensor state = Tensor.allocate(builder, "state", Type.REAL, Axis.sizes(builder, stateAxes, in), 0);
        Panel groups = panel;
        if (groups == null) {
            state.assign(builder, first(builder, in, Map.of(), before));
        } else {
            builder.loop(
                    state.size(0),
                    group -> state.slice(0, group)
                            .assign(
                                    builder,
                                    first(
                                            builder,
                                            in,
                                            Map.of(groups.groups(), group),
                                            before == null ? null : before.slice(0, group))));
        }
        Tensor all = Tensor.allocate(
                builder, "scan", Type.REAL, SplitDensity.concat(List.of(count), Axis.sizes(builder, width, in)), 0);
        step.prepare(builder, in, List.of(steps));
        if (groups == null && !isVector) {
            inCells(builder, in, state, all);
            return all;
        }
        builder.loop(count, t -> {
            Node group = groups == null ? t : groups.index().in(in).at(builder, t);
            Tensor own = groups == null ? state : state.slice(0, group);
            Map<Axis, Node> position = groups == null ? Map.of(steps, t) : Map.of(steps, t, groups.groups(), group);
            all.slice(0, t).assign(builder, joined(builder, step.at(builder, in, position, parts(builder, own))));
            own.assign(builder, all.slice(0, t));
        });
        return all;
    }

    /** A few numbers pass from step to step in registers. */
    private void inCells(Builder builder, Map<Term, Tensor> in, Tensor first, Tensor all) {
        List<Variable> cells = parts(builder, first).stream()
                .map(part -> builder.cell("state", part.at(builder)))
                .toList();
        builder.loop(all.size(0), t -> {
            List<Tensor> last =
                    cells.stream().map(cell -> Tensor.scalar(builder.get(cell))).toList();
            List<Tensor> next = step.at(builder, in, Map.of(steps, t), last);
            for (int i = 0; i < cells.size(); i++) {
                Node value = next.get(i).at(builder).toReal();
                builder.set(cells.get(i), value);
                all.set(builder, width.isEmpty() ? List.of(t) : List.of(t, Node.of(i)), value);
            }
        });
    }

    private Tensor first(Builder builder, Map<Term, Tensor> in, Map<Axis, Node> position, @Nullable Tensor before) {
        Tensor initial = joined(builder, start.at(builder, in, position, List.of()));
        return before == null
                ? initial
                : before.zip(Type.REAL, initial, (last, fresh) -> Node.select(last.isNaN(), fresh, last));
    }

    private List<Tensor> parts(Builder builder, Tensor state) {
        int count = step.results.size();
        return count == 1
                ? List.of(state.stored(builder))
                : IntStream.range(0, count)
                        .mapToObj(i -> state.slice(0, Node.of(i)).copy(builder))
                        .toList();
    }

    private static Tensor joined(Builder builder, List<Tensor> parts) {
        return parts.size() == 1
                ? Shapes.real(parts.get(0))
                : Shapes.list(
                        builder,
                        Type.REAL,
                        parts.stream().map(part -> part.at(builder).toReal()).toList());
    }

    /** The states in which the fit ended. */
    private Term last(Term all) {
        return Term.reading("last", Type.REAL, stateAxes, SplitDensity.concat(List.of(all), shape()), (builder, in) -> {
                    Tensor last =
                            Tensor.allocate(builder, "last", Type.REAL, Axis.sizes(builder, stateAxes, in), Double.NaN);
                    builder.loop(steps.size(builder, in), t -> {
                        Tensor own = panel == null
                                ? last
                                : last.slice(0, panel.index().in(in).at(builder, t));
                        own.assign(builder, all.in(in).slice(0, t));
                    });
                    return last;
                })
                .kept(stateAxes);
    }
}
