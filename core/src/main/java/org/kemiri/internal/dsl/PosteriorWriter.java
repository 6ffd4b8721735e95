package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.builtin.LawCall;
import org.kemiri.internal.model.builtin.Operation;
import org.kemiri.internal.model.tree.Constraint;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.SizedType;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.Variable.Origin;

/** Writes the tree of a Java model as it is fitted, or as it is simulated, which is with no gaps in its data. */
final class PosteriorWriter extends TreeWriter {
    private final boolean hasGaps;

    /** As in Stan CSV, what is drawn at random comes last. */
    private final List<Stmt> generated = new ArrayList<>();

    private final Set<String> predicted = new HashSet<>();

    private PosteriorWriter(Graph graph, boolean hasGaps) {
        super(graph, axis -> !axis.isFixed(), Map.of());
        this.hasGaps = hasGaps;
    }

    static ModelTree write(Graph graph, boolean hasGaps) {
        var writer = new PosteriorWriter(graph, hasGaps);
        graph.statements.forEach(writer::add);
        writer.columns.addAll(writer.generated);
        return writer.tree();
    }

    private void add(Declaration statement) {
        at(statement);
        switch (statement.kind) {
            case DATA -> read(statement, false);
            case PARAMETER -> addParameter(statement);
            case OBSERVED -> addObserved(statement);
            case FACTOR -> model.statements.add(new Stmt.Increment(false, model.value(statement.term), model.span));
            case DERIVED ->
                derive(Collections.disjoint(predicted, Graph.reads(statement)) ? columns : generated, statement);
        }
    }

    private void addParameter(Declaration parameter) {
        DataChecks.write(checks, parameter, null);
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
        boolean mayHaveGaps = hasGaps && variable.allowsMissing();
        Expr given = read(variable, mayHaveGaps);
        DataChecks.write(checks, variable, given);
        if (mayHaveGaps && graph.isImputed(variable)) {
            impute(variable, given);
            return;
        }
        new Scan(variable, given, true, null, density(given, mayHaveGaps)).write(model);
        if (mayHaveGaps) {
            predictGaps(variable, given);
        } else if (graph.isImputed(variable)) {
            output(
                    columns,
                    variable.missingName(),
                    leaf(Type.VECTOR, List.of(outputs.integer(0)), Constraint.Structure.NONE));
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
        SizedType ints = leaf(Type.INT, List.of(), Constraint.Structure.NONE);
        Expr count = declare(checks.statements, variable.missingName() + "__", Origin.TRANSFORMED_DATA, ints);
        for (int axis = reals.sizes().size() - 1; axis >= 0; axis--) {
            ints = new SizedType.Array(reals.sizes().get(axis), ints);
        }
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
