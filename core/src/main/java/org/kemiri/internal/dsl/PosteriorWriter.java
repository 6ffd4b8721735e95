package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.model.builtin.LawCall;
import org.kemiri.internal.model.builtin.Operation;
import org.kemiri.internal.model.tree.Constraint;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.SizedType;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.Variable.Origin;
import org.kemiri.internal.tensor.Tensor;

/** Writes the tree of a Java model as it is fitted, audited or simulated. */
final class PosteriorWriter extends TreeWriter {
    enum Form {
        POSTERIOR,
        /** With no gaps in the data. */
        COMPLETE,
        /** With no gaps, and with the discrete unknowns as parameters, to be drawn in their turn. */
        FORWARD
    }

    private final Form form;

    /** The outputs that need the draws of the discrete unknowns, which need the whole model. */
    private final List<Runnable> postponed = new ArrayList<>();

    /** As in Stan CSV, what is drawn at random comes last. */
    private final List<Stmt> generated = new ArrayList<>();

    private final Set<String> predicted = new HashSet<>();
    private final Set<String> waiting = new HashSet<>();

    private PosteriorWriter(Graph graph, Form form) {
        super(graph, axis -> !axis.isFixed(), Map.of(), Map.of(), Set.of());
        this.form = form;
    }

    static ModelTree write(Graph graph, Form form) {
        var writer = new PosteriorWriter(graph, form);
        graph.statements.forEach(writer::add);
        if (form != Form.FORWARD) {
            graph.sumOrder.totals.forEach(writer::addTotal);
            for (int i = graph.sumOrder.sums.size() - 1; i >= 0; i--) {
                writer.drawUnknown(graph.sumOrder.sums.get(i));
            }
        }
        writer.postponed.forEach(Runnable::run);
        writer.columns.addAll(writer.generated);
        return writer.tree();
    }

    private void add(Declaration statement) {
        at(statement);
        shareBases(statement);
        switch (statement.kind) {
            case DATA -> read(statement, false);
            case PARAMETER -> addParameter(statement);
            case OBSERVED -> addObserved(statement);
            case FACTOR -> {
                if (!isSummed(statement)) {
                    model.statements.add(new Stmt.Increment(false, model.value(statement.term), model.span));
                }
            }
            case DERIVED ->
                inTurn(
                        statement,
                        () -> derive(
                                Collections.disjoint(predicted, Graph.reads(statement)) ? columns : generated,
                                statement));
        }
    }

    private boolean isSummed(Declaration statement) {
        return form != Form.FORWARD && graph.sumOrder.covers(statement);
    }

    /** Writes an output now, unless it reads one that must wait. */
    private void inTurn(Declaration statement, Runnable output) {
        if (Collections.disjoint(waiting, Graph.reads(statement))) {
            output.run();
        } else {
            waiting.addAll(statement.isRandom() ? List.of(statement.name) : List.of());
            postponed.add(() -> {
                at(statement);
                output.run();
            });
        }
    }

    /** The sums stand at the line of the last statement in them, which is most often the likelihood. */
    private void addTotal(SumOrder.Factor total) {
        at(Collections.max(total.statements(), Comparator.comparingInt(graph.statements::indexOf)));
        List<Expr> parts = new ArrayList<>(List.of(model.value(Objects.requireNonNull(total.logs()))));
        for (Declaration member : total.statements()) {
            if (member.kind == Declaration.Kind.PARAMETER && !member.isDiscreteUnknown()) {
                // Shows an audit that the term holds this parameter's prior.
                parts.add(model.call(
                        Suffix.LPDF.on("summed"),
                        Type.REAL,
                        List.of(model.value(member.term)),
                        (builder, in) -> Tensor.scalar(Node.of(0.0))));
            }
        }
        Expr sum = model.call("sums", parts.get(0).type(), parts, (builder, in) -> in.get(0));
        model.statements.add(new Stmt.Increment(false, sum, model.span));
    }

    private void drawUnknown(Sum sum) {
        Declaration unknown = sum.unknown;
        at(unknown);
        Term chances = sum.probabilities();
        List<Expr> sizes = new ArrayList<>(checks.sizes(unknown.axes()));
        Term count = sum.states.axis().size();
        Expr width = checks.value(count);
        if (!count.inputs().isEmpty()) {
            Expr shared =
                    declare(checks.statements, "values", Origin.TRANSFORMED_DATA, SizedType.of(Type.INT, List.of()));
            checks.assign(shared, width);
            width = shared;
        }
        sizes.add(width);
        SizedType table = leaf(Scope.type(chances.type(), chances.rank()), sizes, Constraint.Structure.NONE);
        outputs.assign(
                output(sum.isOutermost ? columns : generated, unknown.probabilityName(), table),
                outputs.value(chances));
        Expr drawn = output(generated, unknown.name, type(unknown, Constraint.Structure.NONE));
        Expr numbers = outputs.random(sum.draw(chances));
        outputs.assign(
                drawn,
                unknown.range != null
                        ? numbers
                        : outputs.call(
                                "numbered",
                                drawn.type(),
                                List.of(numbers, outputs.value(sum.states.least())),
                                (builder, in) -> in.get(0)
                                        .zip(
                                                in.get(0).type(),
                                                in.get(1),
                                                (number, least) ->
                                                        number.minus(1).plus(least))));
        outputs.bind(unknown, drawn);
    }

    private void addParameter(Declaration parameter) {
        DataChecks.write(checks, parameter, null);
        if (isSummed(parameter) && parameter.isDiscreteUnknown()) {
            predicted.add(parameter.name);
            waiting.add(parameter.name);
            return;
        } else if (isSummed(parameter)) {
            boolean isPositive = parameter.law().isPositive();
            unknown(
                    parameter,
                    isPositive
                            ? new Constraint.Bounds(new Expr.RealLiteral(0, model.span), null)
                            : Constraint.Structure.NONE);
            return;
        }
        Expr value = unknown(parameter);
        new Scan(parameter, value, true, null, density(value, false)).write(model);
        String standardName = parameter.standardName();
        if (standardName != null) {
            Expr standard = output(columns, standardName, type(parameter, Constraint.Structure.NONE));
            new Scan(
                            parameter,
                            value,
                            true,
                            null,
                            (scope, at, density) -> scope.assign(
                                    scope.element(standard, at),
                                    LawCall.as(
                                            LawCall.Use.STANDARD,
                                            density.apply(scope.element(value, at))
                                                    .density())))
                    .write(outputs);
        }
    }

    private void addObserved(Declaration variable) {
        boolean mayHaveGaps = form == Form.POSTERIOR && variable.allowsMissing();
        Expr given = read(variable, mayHaveGaps);
        DataChecks.write(checks, variable, given);
        if (mayHaveGaps && graph.isImputed(variable)) {
            impute(variable, given);
            return;
        }
        if (!isSummed(variable)) {
            new Scan(variable, given, true, null, density(given, mayHaveGaps)).write(model);
        }
        if (mayHaveGaps) {
            inTurn(variable, () -> predictGaps(variable, given));
        } else if (graph.isImputed(variable)) {
            output(columns, variable.missingName(), SizedType.of(Type.VECTOR, List.of(outputs.integer(0))));
        }
    }

    private void predictGaps(Declaration variable, Expr given) {
        Expr filled = output(generated, variable.name, type(variable, Constraint.Structure.NONE));
        predicted.add(variable.name);
        new Scan(variable, filled, false, null, (scope, at, density) -> {
                    Expr place = scope.element(filled, at);
                    Expr.Call law = density.apply(place).density();
                    Expr draw = ((LawCall) law.callee())
                            .draw(law.arguments().subList(1, law.arguments().size()), scope.span);
                    Expr old = scope.element(given, at);
                    scope.when(
                            scope.isNaN(old),
                            gap -> gap.assign(place, draw),
                            known -> known.assign(
                                    place, place.type() == Type.INT ? Operation.toInts(old, Type.INT) : old));
                })
                .write(outputs);
        outputs.bind(variable, filled);
    }

    /** The missing elements are parameters, which fill the gaps in a copy of the data. */
    private void impute(Declaration variable, Expr given) {
        SizedType reals = type(variable, Constraint.Structure.NONE);

        Expr count = declare(
                checks.statements,
                variable.missingName() + "__",
                Origin.TRANSFORMED_DATA,
                SizedType.of(Type.INT, List.of()));
        SizedType ints = SizedType.of(Type.INT.array(reals.sizes().size()), reals.sizes());
        Expr slots = declare(checks.statements, "slots", Origin.TRANSFORMED_DATA, ints);
        checks.assign(count, checks.integer(0));
        checks.forEach(variable.axes(), (scope, at) -> {
            scope.when(
                    scope.isNaN(scope.element(given, at)),
                    gap -> gap.assign(count, gap.map("next", Type.INT, count, n -> n.plus(1))),
                    known -> {});
            scope.assign(scope.element(slots, at), count);
        });
        Expr missing = parameter(
                variable.missingName(),
                leaf(Type.VECTOR, List.of(count), new Constraint.ByLaw(Constraint.Structure.NONE, false, false, true)));
        Expr filled = declare(model.statements, variable.name, Origin.LOCAL, reals);
        new Scan(
                        variable,
                        filled,
                        true,
                        null,
                        (scope, at, density) -> fill(scope, at, given, filled, missing, slots, density))
                .write(model);
        model.bind(variable, filled);
        Expr shown = output(columns, variable.name, reals);
        outputs.forEach(variable.axes(), (scope, at) -> fill(scope, at, given, shown, missing, slots, null));
        outputs.bind(variable, shown);
    }

    private static void fill(
            Scope scope,
            List<Expr> at,
            Expr given,
            Expr filled,
            Expr missing,
            Expr slots,
            @Nullable Function<Expr, Stmt.Tilde> density) {
        Expr place = scope.element(filled, at);
        Expr parameter = scope.element(missing, List.of(scope.element(slots, at)));
        scope.when(
                scope.isNaN(scope.element(given, at)),
                gap -> {
                    gap.statements.addAll(density == null ? List.of() : List.of(density.apply(parameter)));
                    gap.assign(place, parameter);
                },
                known -> {
                    known.assign(place, known.element(given, at));
                    known.statements.addAll(density == null ? List.of() : List.of(density.apply(place)));
                });
    }
}
