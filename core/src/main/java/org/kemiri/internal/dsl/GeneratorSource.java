package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kemiri.Layout;
import org.kemiri.ModelException;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.tensor.Outputs;

/** A Java model run forwards: it draws its parameters from their priors, and then its observations. */
final class GeneratorSource extends GraphSource {
    private final List<Declaration> drawn;

    private GeneratorSource(Graph graph, List<Declaration> reading, List<Declaration> drawn) {
        super(graph, reading);
        this.drawn = drawn;
    }

    static GeneratorSource of(Graph graph, Set<String> simulated, Set<String> given) {
        List<Declaration> reading = new ArrayList<>();
        List<Declaration> drawn = new ArrayList<>();
        Set<String> random = new HashSet<>();
        for (Declaration statement : graph.statements) {
            boolean draws = statement.kind == Declaration.Kind.PARAMETER
                    ? !given.contains(statement.name)
                    : statement.kind == Declaration.Kind.OBSERVED && simulated.contains(statement.name);
            String obstacle = obstacle(statement, draws, random);
            if (obstacle != null) {
                throw new ModelException(graph.name + " cannot simulate itself: " + statement.name + " ("
                        + statement.where + ") " + obstacle);
            } else if (draws) {
                drawn.add(statement);
                random.add(statement.name);
            } else if (statement.isInput() || statement.isRandom()) {
                reading.add(statement);
            }
        }
        for (String name : simulated) {
            if (!random.contains(name)) {
                throw new ModelException(graph.name + " cannot simulate " + name + ", which it does not observe");
            }
        }
        return new GeneratorSource(graph, reading, drawn);
    }

    private static @Nullable String obstacle(Declaration statement, boolean draws, Set<String> random) {
        boolean readsRandom = !Collections.disjoint(random, Graph.reads(statement));
        if (statement.kind == Declaration.Kind.FACTOR && readsRandom) {
            return "is a factor, which says nothing of how to draw. Supply a generator";
        } else if (statement.kind == Declaration.Kind.OBSERVED
                && !draws
                && (readsRandom || statement.allowsMissing())) {
            return "is held fixed, but has a distribution that would be ignored. Simulate it too";
        }
        for (Law law : draws ? statement.law().withParts() : List.<Law>of()) {
            if (law instanceof Censored censored && censored.hasFlags()) {
                return "is censored by flags, whose origin the model does not describe. Supply a generator, or give the"
                        + " limits with censoredAbove";
            }
        }
        return null;
    }

    @Override
    public Bound bind(Builder builder) {
        Scope data = read(builder, new HashMap<>());
        checkData(data, Map.of());
        Row row = new Row(data, new Outputs(builder));
        for (Declaration variable : graph.statements) {
            if (isOutput(variable)) {
                row.declare(variable.name, Layout.Role.GENERATED, variable.term);
            }
            String standardName = variable.standardName();
            if (standardName != null) {
                row.declare(standardName, Layout.Role.GENERATED, variable.term);
            } else if (graph.isImputed(variable)) {
                // Simulated data is complete.
                row.declare(variable.missingName(), Layout.Role.GENERATED, Type.REAL, List.of(Node.of(0)));
            }
        }
        return new Forward() {
            @Override
            public void record(Builder recording) {
                simulate(data.in(recording), row);
            }
        };
    }

    /** A factorisation that only a derived value needs can fail where the density does not. */
    @Override
    public boolean rejectsAsItsModel() {
        List<Term> derived = graph.all(Declaration.Kind.DERIVED).stream()
                .map(value -> value.term)
                .toList();
        return Term.ancestry(derived).stream().filter(MatrixFormulas::mayReject).allMatch(graph::isInDensity);
    }

    private boolean isOutput(Declaration variable) {
        return variable.kind == Declaration.Kind.DERIVED || drawn.contains(variable);
    }

    private void simulate(Scope scope, Row row) {
        Builder builder = scope.builder;
        for (Declaration variable : graph.statements) {
            builder.at(variable.where);
            if (drawn.contains(variable)) {
                scope.bind(variable.term, variable.law().draw(scope, variable, null));
                // The density checks more than a draw does, such as the parts of a mixture that were not picked.
                variable.law().pointwise(scope, variable, scope.value(variable.term));
            }
            if (isOutput(variable)) {
                row.place(variable.name).assign(builder, outward(variable, scope.value(variable.term)));
            }
            String standardName = variable.standardName();
            if (standardName != null) {
                row.place(standardName)
                        .assign(builder, variable.law().unconstrain(scope, variable, scope.value(variable.term)));
            }
        }
    }
}
