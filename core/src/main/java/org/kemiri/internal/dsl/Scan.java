package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.dsl.LawTerm.Argument;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.law.JointFamily;
import org.kemiri.internal.law.Law;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.builtin.LawCall;
import org.kemiri.internal.model.builtin.Operation;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.Variable;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Tensor;

/** Writes the loops that visit the events of a variable in order, each with its law. */
final class Scan {
    @FunctionalInterface
    interface Visit {
        /** @param density gives the event's density statement, for any variate */
        void event(Scope scope, List<Expr> indices, Function<Expr, Stmt.Tilde> density);
    }

    private final Declaration variable;
    private final LawTerm distribution;
    private final Expr whole;
    private final boolean readsFlags;
    private final @Nullable String stateKey;
    private final Visit visit;

    /**
     * @param whole holds each event once it has been visited, so that a series can go on from it
     * @param readsFlags false if the events are only to be drawn
     * @param stateKey for a series that goes on from a fit's last state, the name of that state
     */
    Scan(Declaration variable, Expr whole, boolean readsFlags, @Nullable String stateKey, Visit visit) {
        this.variable = variable;
        this.distribution = variable.law();
        this.whole = whole;
        this.readsFlags = readsFlags;
        this.stateKey = stateKey;
        this.visit = visit;
    }

    void write(Scope scope) {
        scope.prepare(readsFlags ? distribution.terms() : variable.termsOfDraw(), variable.axes());
        if (distribution.isScalar()) {
            scope.forEach(variable.axes(), (inner, indices) -> event(inner, distribution, indices));
        } else if (!distribution.isSeries()) {
            event(scope, distribution, List.of());
        } else if (distribution.panel != null) {
            Panel panel = distribution.panel;
            scope.statements.add(scope.block(inner -> inPanel(inner, panel)));
        } else {
            scope.statements.add(scope.block(distribution.arguments.isEmpty() ? this::markov : this::recurrence));
        }
    }

    private void event(Scope scope, LawTerm step, List<Expr> indices) {
        Law law = Objects.requireNonNull(step.law);
        if (distribution.isSeries()) {
            scope.bindCurrent(step.terms(), new At<>(variable.axes(), indices));
        }
        List<Expr> arguments = new ArrayList<>();
        for (Argument operand : step.operands) {
            Term term = operand.role() == Argument.Role.FLAG && !readsFlags ? LawTerms.NO_FLAG : operand.term();
            if (law instanceof JointFamily && operand.role() != Argument.Role.WHOLE) {
                Expr spread = scope.at(term, new At<>(List.of(), List.of()), variable.axes());
                arguments.add(scope.call("by_row", whole.type(), List.of(spread), (builder, in) -> in.get(0)));
            } else {
                arguments.add(scope.at(
                        term, new At<>(indices.isEmpty() ? List.of() : variable.axes(), indices), operand.own()));
            }
        }
        visit.event(
                scope,
                indices,
                variate -> LawCall.statement(law, variate, arguments, variable.name, indices, scope.span));
    }

    /** Reading the element before from memory leaves the passes independent, so that they can vectorise. */
    private void markov(Scope scope) {
        Expr size = scope.size(variable.axes().get(0));
        Expr start = scope.local("start", remembered(scope, 0, new Expr.RealLiteral(Double.NaN, scope.span)));
        List<Expr> first = List.of(scope.integer(1));
        Expr state = scope.local("state", start);
        scope.when(
                size,
                some -> {
                    some.when(some.isNaN(start), fresh -> event(fresh, distribution.parts.get(0), first), later -> {
                        if (stateKey != null) {
                            next(later, start, first);
                        }
                    });
                    some.loop(
                            2,
                            size,
                            (inner, t) -> next(
                                    inner,
                                    valueAt(inner, inner.map("before", Type.INT, t, i -> i.minus(1))),
                                    List.of(t)));
                    some.assign(state, some.local("last", valueAt(some, size)));
                },
                none -> {});
        scope.let(remembered(scope, 0, state), Variable.Origin.BOUND);
    }

    private void next(Scope scope, Expr last, List<Expr> indices) {
        LawTerm next = distribution.parts.get(1);
        Term symbol = distribution.symbols.get(0);
        Expr held = scope.local("last", last);
        scope.bind(symbol, symbol.type() == org.kemiri.internal.ir.Type.INT ? Operation.toInts(held, Type.INT) : held);
        scope.prepare(next.terms(), variable.axes());
        event(scope, next, indices);
    }

    private void recurrence(Scope scope) {
        int count = distribution.stateCount();
        List<Expr> states = IntStream.range(0, count)
                .mapToObj(i -> scope.local("state", remembered(scope, i, scope.value(distribution.arguments.get(i)))))
                .toList();
        scope.loop(1, scope.size(variable.axes().get(0)), (inner, t) -> recur(inner, states, t));
        for (int i = 0; i < count; i++) {
            scope.let(remembered(scope, i, states.get(i)), Variable.Origin.BOUND);
        }
    }

    /** One step of a recurrence. */
    private void recur(Scope scope, List<Expr> states, Expr t) {
        LawTerm each = distribution.parts.get(0);
        int count = states.size();
        for (int i = 0; i < count; i++) {
            scope.bind(distribution.symbols.get(i), scope.let(states.get(i), Variable.Origin.BOUND));
        }
        scope.prepare(each.terms(), variable.axes());
        event(scope, each, List.of(t));
        scope.bind(distribution.symbols.get(count), scope.local("element", valueAt(scope, t)));
        assign(scope, states, distribution.arguments.subList(count, 2 * count), t);
    }

    private void assign(Scope scope, List<Expr> states, List<Term> values, Expr t) {
        At<Expr> at = new At<>(variable.axes(), List.of(t));
        scope.bindCurrent(values, at);
        for (int i = 0; i < states.size(); i++) {
            scope.assign(
                    states.get(i), scope.map("real", Type.REAL, scope.at(values.get(i), at, List.of()), Node::toReal));
        }
    }

    /** Each state is a vector along the groups, which is NaN for a group that has taken no step. */
    private void inPanel(Scope scope, Panel panel) {
        Expr size = scope.size(panel.groups());
        Expr none = scope.call(
                "no_states",
                Type.VECTOR,
                List.of(size),
                (builder, in) -> Shapes.filled(List.of(in.get(0).at(builder)), Node.of(Double.NaN)));
        List<Expr> starts = IntStream.range(0, Math.max(1, distribution.stateCount()))
                .mapToObj(i -> scope.let(remembered(scope, i, none, size), Variable.Origin.BOUND))
                .toList();
        List<Expr> states = starts.stream()
                .map(start -> scope.localVector("states", size, start))
                .toList();
        Expr index = scope.value(panel.index());
        Expr previous = scope.let(scope.value(panel.previous()), Variable.Origin.BOUND);
        scope.loop(1, scope.size(variable.axes().get(0)), (row, t) -> {
            Expr group = row.map("from_one", Type.INT, row.element(index, List.of(t)), position -> position.plus(1));
            List<Expr> own = states.stream()
                    .map(state -> row.element(state, List.of(group)))
                    .toList();
            Expr before = row.element(previous, List.of(t));
            Expr goesOn = stateKey == null
                    ? before
                    : row.call(
                            "goes_on",
                            Type.INT,
                            List.of(before, row.element(starts.get(0), List.of(group))),
                            (b, in) -> Tensor.scalar(in.get(0)
                                    .at(b)
                                    .gt(0)
                                    .or(in.get(1).at(b).isNaN().not())));
            if (distribution.stateCount() == 0) {
                row.when(
                        goesOn,
                        later -> next(later, own.get(0), List.of(t)),
                        fresh -> event(fresh, distribution.parts.get(0), List.of(t)));
                row.assign(own.get(0), row.local("last", valueAt(row, t)));
            } else {
                row.when(
                        goesOn,
                        later -> {},
                        fresh -> assign(fresh, own, distribution.arguments.subList(0, own.size()), t));
                recur(row, own, t);
            }
        });
        for (int i = 0; i < states.size(); i++) {
            scope.let(remembered(scope, i, states.get(i), size), Variable.Origin.BOUND);
        }
    }

    /** An element as the lambdas know it. */
    private Expr valueAt(Scope scope, Expr position) {
        Expr element = scope.element(whole, List.of(position));
        return variable.range == null ? element : scope.fromZero(element);
    }

    /** Marks the first and the last state. A fit keeps the last, and a prediction starts from it. */
    private Expr remembered(Scope scope, int number, Expr state, Expr... sizes) {
        return stateKey == null
                ? state
                : new Operation(
                                "state",
                                sizes.length == 0 ? Type.REAL : Type.VECTOR,
                                stateKey + (number == 0 ? "" : " " + number),
                                (builder, in) -> Shapes.real(in.get(0)))
                        .of(SplitDensity.concat(List.of(state), List.of(sizes)), scope.span);
    }
}
