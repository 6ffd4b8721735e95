package org.kemiri.internal.dsl;

import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kemiri.Input;
import org.kemiri.ModelException;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.internal.audit.AuditPlan;
import org.kemiri.internal.audit.Auditable;
import org.kemiri.internal.data.Order;
import org.kemiri.internal.dsl.PosteriorWriter.Form;
import org.kemiri.internal.fitted.Predictor;
import org.kemiri.internal.fitted.Reweighting;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Source;
import org.kemiri.internal.model.TreeSource;
import org.kemiri.util.internal.Sha256;

/** A program of a Java model, as the compiler sees it: a tree, with the model's own way of taking its data. */
final class ModelSource implements Source {
    private final Graph graph;
    private final Source tree;
    private final DataShape data;

    private ModelSource(Graph graph, Source tree, Predicate<Declaration> reads) {
        this.graph = graph;
        this.tree = tree;
        this.data = new DataShape(
                graph, graph.statements.stream().filter(reads).toList(), Declaration::allowsMissing, Axis::spelling);
    }

    static Source of(Graph graph) {
        return new ModelSource(graph, tree(graph, Form.POSTERIOR), Declaration::isInput);
    }

    private static TreeSource tree(Graph graph, Form form) {
        return new TreeSource(graph.name, PosteriorWriter.write(graph, form), List.of(), () -> "", List::of);
    }

    @Override
    public String name() {
        return graph.name;
    }

    @Override
    public List<Input> inputs() {
        return Collections.unmodifiableList(data.inputs);
    }

    @Override
    public Values prepare(Values given) {
        return data.complete(given);
    }

    @Override
    public boolean keepsLabels() {
        return true;
    }

    @Override
    public Order orderOf(String size) {
        return graph.orderOf(size);
    }

    @Override
    public List<String> outline() {
        return graph.outline();
    }

    @Override
    public String fingerprint() {
        return new Sha256().add(String.join("\n", outline())).finish();
    }

    @Override
    public Bound bind(Builder builder) {
        return tree.bind(builder);
    }

    @Override
    public List<String> warnings() {
        return graph.warnings();
    }

    @Override
    public Set<String> observed() {
        return graph.all(Declaration.Kind.OBSERVED).stream()
                .map(variable -> variable.name)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    @Override
    public Predictor predictor() {
        var roles = new Roles(graph);
        return ((TreeSource) tree)
                .predictor(
                        ReplayWriter.write(graph, roles, ReplayWriter.Task.FITTED),
                        ReplayWriter.write(graph, roles, ReplayWriter.Task.PREDICT),
                        ReplayWriter.write(graph, roles, ReplayWriter.Task.SCORE));
    }

    @Override
    public Source likelihood(Set<String> names) {
        return new ModelSource(graph, tree.likelihood(names), Declaration::isInput);
    }

    @Override
    public Source generator(Set<String> simulated, Set<String> given) {
        Set<String> random = new HashSet<>();
        Set<String> parameters = new HashSet<>();
        for (Declaration statement : graph.statements) {
            boolean isParameter = statement.kind == Declaration.Kind.PARAMETER;
            boolean draws = isParameter
                    ? !given.contains(statement.name)
                    : statement.isRandom() && simulated.contains(statement.name);
            String obstacle = obstacle(statement, draws, random);
            if (obstacle != null) {
                throw new ModelException(graph.name + " cannot simulate itself: " + statement.name + " ("
                        + statement.where + ") " + obstacle);
            } else if (draws || isParameter) {
                (draws ? random : parameters).add(statement.name);
            }
        }
        for (String name : simulated) {
            if (!random.contains(name)) {
                throw new ModelException(graph.name + " cannot simulate " + name + ", which it does not observe");
            }
        }
        Set<String> drawnData = new HashSet<>(simulated);
        drawnData.retainAll(observed());
        return new ModelSource(
                graph,
                tree(graph, Form.FORWARD).generator(drawnData, parameters),
                statement -> (statement.isInput() || statement.isRandom()) && !random.contains(statement.name));
    }

    @Override
    public AuditPlan auditPlan(Auditable.Request request, Function<Source, Program> compiler) {
        return tree(graph, Form.COMPLETE).auditPlan(request, compiler);
    }

    @Override
    public Reweighting reweighting(Function<Source, Program> compiler) {
        Set<String> series = inputs().stream()
                .flatMap(input -> Stream.concat(input.sizes().stream(), Stream.ofNullable(input.range())))
                .filter(size -> orderOf(size) == Order.STEPS)
                .collect(Collectors.toSet());
        Map<String, String> unknowns = new LinkedHashMap<>();
        Set<String> places = new HashSet<>();
        for (Declaration statement : graph.statements) {
            if (statement.isDiscreteUnknown()) {
                unknowns.put(statement.name, statement.where);
            }
            if (statement.isRandom() && graph.sumOrder.covers(statement)) {
                places.add(statement.where);
            }
        }
        return ((TreeSource) tree).reweighting(compiler, () -> series, true, new Reweighting.Summed(unknowns, places));
    }

    /** What the derivation would refuse too, but in the words of a Java model. */
    private static @Nullable String obstacle(Declaration statement, boolean draws, Set<String> random) {
        boolean readsRandom = !Collections.disjoint(random, Graph.reads(statement));
        if (statement.kind == Declaration.Kind.FACTOR && readsRandom) {
            return "is a factor, which says nothing of how to draw. Supply a generator";
        } else if (statement.kind == Declaration.Kind.OBSERVED
                && !draws
                && (readsRandom || statement.allowsMissing())) {
            return "is held fixed, but has a distribution that would be ignored. Simulate it too";
        } else if (draws && !statement.law().terms(LawTerm.Argument.Role.FLAG).isEmpty()) {
            return "is censored by flags, whose origin the model does not describe. Supply a generator, or give the limits with censoredAbove";
        }
        return null;
    }

    /** A factorisation that only a derived value needs can fail where the density does not. */
    @Override
    public boolean rejectsAsItsModel() {
        List<Term> derived = graph.all(Declaration.Kind.DERIVED).stream()
                .map(value -> value.term)
                .toList();
        return tree.rejectsAsItsModel()
                && Term.ancestry(derived).stream()
                        .filter(MatrixFormulas::mayReject)
                        .allMatch(graph::isInDensity);
    }
}
