package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.solve.Callback;
import org.kemiri.internal.solve.OdeSolver;
import org.kemiri.internal.tensor.Reductions;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Sorting;
import org.kemiri.internal.tensor.Tensor;

/** The term of {@code ode}: an initial value problem from time 0, solved once for each group of rows. */
final class Odes {
    private final OdeSolver.Method method;
    private final @Nullable Panel panel;
    private final Term times;
    private final Axis components;
    private final Lambda rate;

    /** Gives a group's initial state, and then what the rate captures. Only those numbers need sensitivities. */
    private final Lambda ofGroup;

    private final String where = Mistake.caller();

    private Odes(OdeSolver.Method method, @Nullable Panel panel, Term times, Term initial, Lambda rate) {
        this.method = method;
        this.panel = panel;
        this.times = times;
        this.rate = rate;
        components = initial.axes().get(0);
        ofGroup = new Lambda(
                        List.of(),
                        axis -> panel != null && axis == panel.groups(),
                        SplitDensity.concat(List.of(initial), rate.captures()))
                .requireLocal("ode");
    }

    /**
     * A matrix with the state at each of the times.
     *
     * @param symbols those by which {@code change} knows the time and the state
     */
    static Term of(boolean isStiff, @Nullable Panel panel, Term times, Term initial, List<Term> symbols, Term change) {
        List<Axis> others = panel == null ? times.axes() : List.of(times.axes().get(0), panel.groups());
        if (panel != null && !panel.index().axes().equals(times.axes())) {
            throw Formulas.mismatch("ode", panel.index(), times);
        } else if (!Collections.disjoint(others, initial.axes())) {
            throw Mistake.of(
                    "the state of an ode needs a dim of its own, but " + initial + " lies along " + initial.axes()
                            + ". List its elements with vector(...), and take a group's value with current(...)");
        } else if (!change.axes().equals(initial.axes())) {
            throw Mistake.of("the state of this ode lies along " + initial.axes() + ", but its rate, " + change
                    + ", along " + change.axes());
        }
        var rate = new Lambda(symbols, axis -> false, List.of(change));
        for (Term capture : rate.captures()) {
            if (panel != null && capture.axes().contains(panel.groups())) {
                throw Mistake.of("the rate of an ode is that of one group, but " + capture + " lies along "
                        + panel.groups() + ". For the group in hand, use current(...)");
            }
        }
        return new Odes(isStiff ? OdeSolver.Method.STIFF : OdeSolver.Method.NON_STIFF, panel, times, initial, rate)
                .term();
    }

    private Term term() {
        List<Term> inputs = new ArrayList<>(ofGroup.inputs());
        inputs.addAll(List.of(times, components.size()));
        inputs.addAll(
                panel == null
                        ? List.of()
                        : List.of(panel.index(), panel.groups().size()));
        String name = (method == OdeSolver.Method.STIFF ? "stiff_ode#" : "ode#") + ofGroup.digest() + rate.digest();
        return Term.reading(name, Type.REAL, List.of(times.axes().get(0), components), inputs, this::emit)
                .spanning(SplitDensity.concat(SplitDensity.concat(rate.spans(), ofGroup.spans()), List.of(components)))
                .stepping(panel, null);
    }

    private Tensor emit(Builder builder, Map<Term, Tensor> in) {
        String before = builder.at(where);
        Tensor at = Shapes.real(times.in(in)).stored(builder);
        builder.loop(at.size(0), row -> {
            Node time = at.at(builder, row);
            builder.require(
                    time.ge(0), "an ode starts at time 0, but element {} of {} is {}", row.plus(1), times, time);
        });
        Tensor all =
                Tensor.allocate(builder, "solution", Type.REAL, List.of(at.size(0), components.size(builder, in)), 0);
        Tensor byTime = Sorting.order(builder, "ode", at.map(Type.REAL, Node::detached), false);
        Panel groups = panel;
        if (groups == null) {
            solve(builder, ofGroup.at(builder, in, Map.of(), List.of()), at, byTime, all);
        } else {
            Tensor index = groups.index().in(in).stored(builder);
            Tensor byGroup = Sorting.order(
                    builder,
                    "ode",
                    byTime.map(Type.REAL, row -> index.at(builder, row).toReal()),
                    false);
            Tensor rows =
                    byGroup.map(Type.INT, place -> byTime.at(builder, place)).copy(builder);
            Tensor counts = Tensor.allocate(
                    builder, "counts", Type.INT, List.of(groups.groups().size(builder, in)), 0);
            builder.loop(at.size(0), row -> builder.addAt(counts.buffer(builder), index.at(builder, row), Node.of(1)));
            Tensor ends = Reductions.cumulativeSum(builder, counts);
            builder.loop(counts.size(0), group -> {
                Node count = counts.at(builder, group);
                List<Tensor> own = ofGroup.at(builder, in, Map.of(groups.groups(), group), List.of());
                solve(builder, own, at, rows.range(0, ends.at(builder, group).minus(count), count), all);
            });
        }
        builder.at(before);
        return all;
    }

    /** @param rows in order of time */
    private void solve(Builder builder, List<Tensor> ofOne, Tensor at, Tensor rows, Tensor all) {
        Tensor initial = Shapes.real(ofOne.get(0)).stored(builder);
        Node atStart = Reductions.sum(
                builder, rows.map(Type.INT, row -> at.at(builder, row).eq(0)));
        builder.loop(atStart, i -> all.slice(0, rows.at(builder, i)).assign(builder, initial));
        Tensor later = rows.range(0, atStart, rows.size(0).minus(atStart));
        var callback = new Callback("rate", ofOne.subList(1, ofOne.size()), (inner, operands) -> {
            inner.at(where);
            return rate.apply(inner, operands.subList(2, operands.size()), operands.subList(0, 2), rate.results)
                    .get(0);
        });
        builder.ifThen(later.size(0).gt(0), () -> {
            Tensor solution = OdeSolver.solve(
                    builder,
                    method,
                    callback,
                    initial,
                    Node.of(0.0),
                    later.map(Type.REAL, row -> at.at(builder, row)),
                    method.defaults());
            builder.loop(later.size(0), i -> all.slice(0, later.at(builder, i)).assign(builder, solution.slice(0, i)));
        });
    }
}
