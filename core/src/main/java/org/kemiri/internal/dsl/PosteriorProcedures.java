package org.kemiri.internal.dsl;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kemiri.Layout;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Source;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Inputs;
import org.kemiri.internal.tensor.Outputs;
import org.kemiri.internal.tensor.Tensor;

/** Lays out a model's coordinates and draws, and emits the procedures that use them. */
final class PosteriorProcedures implements Source.Bound {
    private final Graph graph;
    private final Scope data;
    private final Map<Declaration, Tensor> withGaps;
    private final @Nullable Set<Declaration> counted;
    private final Map<Declaration, Tensor> coordinates = new HashMap<>();

    /** For imputed data: how many elements are missing before each one. */
    private final Map<Declaration, Tensor> slots = new HashMap<>();

    private final Row row;

    PosteriorProcedures(
            Graph graph, Scope data, Map<Declaration, Tensor> withGaps, @Nullable Set<Declaration> counted) {
        this.graph = graph;
        this.data = data;
        this.withGaps = withGaps;
        this.counted = counted;
        Outputs outputs = new Outputs(data.builder);
        row = new Row(data, outputs);
        for (Declaration variable : graph.statements) {
            if (variable.kind == Declaration.Kind.PARAMETER) {
                List<Node> sizes = data.sizes(variable.axes());
                int arrayRank = variable.law().rank() == 0
                        ? 0
                        : sizes.size() - variable.law().rank();
                coordinates.put(
                        variable,
                        outputs.coordinates(variable.name, variable.law().freeSizes(sizes), arrayRank));
                row.declare(variable.name, Layout.Role.PARAMETER, variable.term);
            } else if (graph.isImputed(variable)) {
                List<Node> count = List.of(numberGaps(variable));
                coordinates.put(variable, outputs.coordinates(variable.missingName(), count, 0));
                row.declare(variable.missingName(), Layout.Role.PARAMETER, Type.REAL, count);
            }
        }
        declareDependents();
    }

    /** As in Stan CSV, the transformed values follow the parameters, and the generated ones come last. */
    private void declareDependents() {
        Map<String, Term> generated = new LinkedHashMap<>();
        for (Declaration variable : graph.statements) {
            String standardName = variable.standardName();
            if (standardName != null) {
                row.declare(standardName, Layout.Role.TRANSFORMED, variable.term);
            } else if (variable.kind == Declaration.Kind.DERIVED || variable.allowsMissing()) {
                boolean random = variable.allowsMissing()
                        ? !graph.isImputed(variable)
                        : !Collections.disjoint(generated.keySet(), Graph.reads(variable));
                if (random) {
                    generated.put(variable.name, variable.term);
                } else {
                    row.declare(variable.name, Layout.Role.TRANSFORMED, variable.term);
                }
            }
        }
        for (Map.Entry<String, Term> entry : generated.entrySet()) {
            row.declare(entry.getKey(), Layout.Role.GENERATED, entry.getValue());
        }
    }

    private Node numberGaps(Declaration variable) {
        Builder builder = data.builder;
        Tensor given = of(withGaps, variable);
        Variable buffer = Variable.buffer("slots", Type.INT, Variable.Scope.SHARED);
        builder.allocate(buffer, given.length(), 0);
        Tensor before = Tensor.packed(buffer, given.sizes());
        Variable count = builder.cell("gaps", Node.of(0));
        Tensor.forEachIndex(builder, given.sizes(), at -> {
            before.set(builder, at, builder.get(count));
            builder.add(count, given.at(builder, at).isNaN());
        });
        slots.put(variable, before);
        return builder.share("gaps", builder.get(count));
    }

    @Override
    public void density(Builder builder, boolean jacobian) {
        Scope scope = data.in(builder);
        for (Declaration statement : graph.statements) {
            builder.at(statement.where);
            boolean counts = counted == null || counted.contains(statement);
            if (coordinates.containsKey(statement)) {
                Law.Adds adds = jacobian && counted == null ? Law.Adds.PRIOR_AND_JACOBIAN : Law.Adds.PRIOR;
                constrain(scope, statement, counts ? adds : Law.Adds.NOTHING);
            } else if (counts && statement.kind == Declaration.Kind.OBSERVED) {
                Tensor value = statement.allowsMissing() ? of(withGaps, statement) : scope.value(statement.term);
                statement.law().observe(scope, statement, value);
            } else if (counts && statement.kind == Declaration.Kind.FACTOR) {
                Tensor terms = scope.value(statement.term);
                Tensor.forEachIndex(builder, terms.sizes(), at -> builder.add(Variable.TARGET, terms.at(builder, at)));
            }
        }
    }

    @Override
    public void record(Builder builder) {
        Scope scope = data.in(builder);
        for (Declaration variable : graph.statements) {
            builder.at(variable.where);
            if (coordinates.containsKey(variable)) {
                constrain(scope, variable, Law.Adds.NOTHING);
            } else if (variable.allowsMissing()) {
                scope.bind(variable.term, variable.law().draw(scope, variable, of(withGaps, variable)));
            } else if (variable.kind != Declaration.Kind.DERIVED) {
                continue;
            }
            Tensor value = scope.value(variable.term);
            row.place(variable.name).assign(builder, GraphSource.outward(variable, value));
            String standardName = variable.standardName();
            if (standardName != null) {
                row.place(standardName).assign(builder, of(coordinates, variable));
            } else if (graph.isImputed(variable)) {
                recordGaps(builder, variable, value);
            }
        }
    }

    private void recordGaps(Builder builder, Declaration variable, Tensor value) {
        Tensor missing = row.place(variable.missingName());
        Tensor.forEachIndex(
                builder,
                value.sizes(),
                at -> builder.ifThen(
                        of(withGaps, variable).at(builder, at).isNaN(),
                        () -> missing.set(
                                builder, List.of(of(slots, variable).at(builder, at)), value.at(builder, at))));
    }

    @Override
    public void unconstrain(Builder builder) {
        Scope scope = data.in(builder);
        for (Declaration variable : graph.statements) {
            Tensor free = coordinates.get(variable);
            if (free == null) {
                continue;
            }
            builder.at(variable.where);
            String name = variable.allowsMissing() ? variable.missingName() : variable.name;
            builder.ifThen(Inputs.isGiven(builder, name), () -> {
                Scope inner = scope.nested();
                Tensor value =
                        Inputs.read(builder, name, Type.REAL, row.place(name).sizes());
                if (variable.allowsMissing()) {
                    ((ElementLaw) variable.law())
                            .unimpute(inner, variable, of(withGaps, variable), of(slots, variable), value, free);
                } else {
                    free.assign(builder, variable.law().unconstrain(inner, variable, value));
                }
            });
            constrain(scope, variable, Law.Adds.NOTHING);
        }
    }

    private void constrain(Scope scope, Declaration variable, Law.Adds adds) {
        Tensor free = of(coordinates, variable);
        scope.bind(
                variable.term,
                variable.allowsMissing()
                        ? ((ElementLaw) variable.law())
                                .impute(scope, variable, of(withGaps, variable), of(slots, variable), free, adds)
                        : variable.law().constrain(scope, variable, free, adds));
    }

    private static Tensor of(Map<Declaration, Tensor> tensors, Declaration variable) {
        return Objects.requireNonNull(tensors.get(variable));
    }
}
