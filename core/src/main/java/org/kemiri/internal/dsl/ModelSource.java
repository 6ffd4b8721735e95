package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kemiri.ModelException;
import org.kemiri.Predictor;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Source;
import org.kemiri.internal.tensor.Tensor;

/** A Java model's posterior, or its likelihood alone. */
final class ModelSource extends GraphSource {
    /** The statements whose terms make up the likelihood; null for the posterior. */
    private final @Nullable Set<Declaration> counted;

    ModelSource(Graph graph, @Nullable Set<Declaration> counted) {
        super(graph, inputsOf(graph));
        this.counted = counted;
    }

    static List<Declaration> inputsOf(Graph graph) {
        List<Declaration> inputs = new ArrayList<>(graph.statements);
        inputs.removeIf(statement -> !statement.isInput());
        return inputs;
    }

    @Override
    public Bound bind(Builder builder) {
        Map<Declaration, Tensor> withGaps = new HashMap<>();
        Scope data = read(builder, withGaps);
        checkData(data, withGaps);
        return new PosteriorProcedures(graph, data, withGaps, counted);
    }

    @Override
    public Predictor predictor() {
        return new GraphPredictor(graph);
    }

    @Override
    public List<String> warnings() {
        return graph.warnings();
    }

    @Override
    public Set<String> observed() {
        Set<String> names = new LinkedHashSet<>();
        for (Declaration statement : graph.all(Declaration.Kind.OBSERVED)) {
            names.add(statement.name);
        }
        return names;
    }

    @Override
    public Source generator(Set<String> simulated, Set<String> given) {
        return GeneratorSource.of(graph, simulated, given);
    }

    @Override
    public Source likelihood(Set<String> data) {
        Set<Declaration> terms = new HashSet<>();
        for (Declaration statement : graph.statements) {
            if (data.contains(statement.name) || !Collections.disjoint(data, Graph.reads(statement))) {
                if (statement.kind == Declaration.Kind.PARAMETER) {
                    throw new ModelException("the likelihood of " + name() + " cannot be separated: the prior of "
                            + statement.name + " (" + statement.where + ") depends on " + data);
                }
                terms.add(statement);
            }
        }
        return new ModelSource(graph, terms);
    }
}
