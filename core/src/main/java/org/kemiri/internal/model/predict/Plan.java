package org.kemiri.internal.model.predict;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.kemiri.KemiriException;
import org.kemiri.Program;
import org.kemiri.internal.model.analysis.Dependencies;
import org.kemiri.internal.model.analysis.Slicer;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.derive.Assembler;
import org.kemiri.internal.model.derive.ForwardRun;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Variable;

/** Cuts a program down to what can be run in one situation, and says why the rest cannot. Safe to share between threads. */
final class Plan {
    /** A result needs variables that have no value. */
    static final class Lack extends KemiriException {
        final transient Map<Variable, String> reasons;

        Lack(Map<Variable, String> reasons) {
            super(String.join("; ", reasons.values()));
            this.reasons = reasons;
        }
    }

    private final Function<ModelTree, Program> compiler;
    private final Map<List<Object>, Program> compiled = new ConcurrentHashMap<>();
    private final PreparedProgram replay;
    private final Set<String> changed;
    private final ModelTree program;
    private final Dependencies dependencies;

    /** The variables that have no value, each with the reason. */
    private final Map<Variable, String> lacking = new LinkedHashMap<>();

    /** Those, and all that depends on them. */
    private final Set<Variable> lost;

    /** The observations along the new rows that the data leaves out. */
    private final Set<Variable> outcomes = new LinkedHashSet<>();

    /** The data that is absent because a saved fit left it out, and the new data has nothing to do with it. */
    private final Set<Variable> unsaved = new HashSet<>();

    private final Set<Variable> given = new HashSet<>();

    private final boolean computesAnything;

    Plan(PreparedProgram replay, Situation situation, Function<ModelTree, Program> compiler) {
        this.compiler = compiler;
        this.replay = replay;
        this.changed = situation.changed();
        var freezer = new Freezer(replay, situation);
        program = freezer.program();
        dependencies = new Dependencies(program.statements());
        for (Stmt.Declare input : program.data()) {
            Variable variable = input.variable();
            boolean isNew = !Collections.disjoint(
                            situation.replaced(), replay.summaries.extents().of(variable))
                    || !Collections.disjoint(
                            situation.changed(), replay.summaries.extents().of(variable));
            if (situation.given().contains(variable.name())
                    || situation.replaced().contains(variable.name())) {
                given.add(variable);
            } else if (!situation.absent().contains(variable.name())) {
                continue;
            } else if (isNew) {
                lacking.put(variable, variable + " (" + input.span() + ") is missing from the new data");
                if (replay.axes.observed.contains(variable.name())) {
                    outcomes.add(variable);
                }
            } else {
                lacking.put(
                        variable,
                        "it needs " + variable + " (" + input.span() + "), which neither the new data nor the"
                                + " saved fit holds. Give it, or save the fit with saveWithData");
                unsaved.add(variable);
            }
        }
        lacking.putAll(freezer.unknowable);
        lost = dependencies.dependents(lacking.keySet());
        computesAnything = outputs().stream().anyMatch(output -> !lost.contains(output) && isAffected(output));
    }

    Set<String> outcomes() {
        return names(outcomes);
    }

    /** Whether {@link #computing} has a result that the new data affects. */
    boolean computesAnything() {
        return computesAnything;
    }

    /**
     * The program that outputs the parameters, and the transformed parameters and generated quantities.
     *
     * @param wanted which of them must be there; null for all but those that need an outcome that is left out,
     *     or that are about the fitted rows of a saved fit
     */
    Program computing(@Nullable Set<String> wanted) {
        return compiled.computeIfAbsent(
                List.of(Optional.ofNullable(wanted)), key -> compiler.apply(deriveComputing(wanted)));
    }

    private ModelTree deriveComputing(@Nullable Set<String> wanted) {
        Set<Variable> results = new HashSet<>();
        for (Variable output : outputs()) {
            Set<Variable> causes = causes(dependencies.closure(List.of(output)));
            boolean mayBeLeftOut =
                    !Collections.disjoint(causes, outcomes) || (unsaved.containsAll(causes) && !isAffected(output));
            if (wanted == null ? causes.isEmpty() || !mayBeLeftOut : wanted.contains(output.name())) {
                requireAll(causes);
                if (wanted != null && replay.task == null && !changed.isEmpty() && !isAffected(output)) {
                    throw new Lack(Map.of(
                            output,
                            output + " (" + output.span() + ") does not read the new rows, or only"
                                    + " through summaries that keep their fitted values. Compute it from each row"));
                }
                results.add(output);
            }
        }
        List<Stmt> computed = SplitDensity.concat(program.transformedParameters(), program.generatedQuantities());
        Set<Variable> needed = dependencies.closure(results);
        List<Stmt> kept = reachable(computed, wanted == null ? null : needed);
        return Assembler.assemble(
                program.functions(),
                available(program.data()),
                reachable(program.transformedData(), null),
                available(program.parameters()).stream()
                        .filter(p -> wanted == null
                                || needed.contains(p.variable())
                                || wanted.contains(p.variable().name()))
                        .map(Slicer::unconstrained)
                        .toList(),
                List.of(),
                kept);
    }

    /**
     * The program that draws the new elements of some parameters from their priors, and then some outcomes.
     *
     * @throws KemiriException if the model does not say how, or the data lacks something
     */
    Program drawing(Set<String> extended, boolean withOutcomes) {
        return compiled.computeIfAbsent(
                List.of(extended, withOutcomes), key -> compiler.apply(deriveDrawing(extended, withOutcomes)));
    }

    private ModelTree deriveDrawing(Set<String> extended, boolean withOutcomes) {
        Set<Variable> simulated = withOutcomes ? outcomes : Set.of();
        Set<Variable> random = new HashSet<>(simulated);
        random.addAll(SplitDensity.named(program.parameters(), extended, "parameter"));
        List<Stmt> body = SplitDensity.concat(program.transformedParameters(), program.model());
        Set<Variable> needed = dependencies.closure(random);
        var slicer = new Slicer(needed);
        Trees.visit(body, term -> {
            if ((Aggregates.isTerm(term) || SplitDensity.hidesTerms(term)) && bearsOn(term, random, simulated)) {
                requireSeparable(term);
                slicer.put(term, term);
                needed.addAll(dependencies.of(term));
            }
        });
        List<Stmt.Declare> parameters = new ArrayList<>();
        for (Stmt.Declare parameter : program.parameters()) {
            if (random.contains(parameter.variable())) {
                needed.addAll(dependencies.of(parameter));
            }
        }
        program.parameters().stream()
                .filter(parameter -> needed.contains(parameter.variable()))
                .forEach(parameter -> parameters.add(
                        random.contains(parameter.variable()) ? parameter : Slicer.unconstrained(parameter)));
        Set<Variable> causes = causes(needed);
        causes.removeAll(simulated);
        requireAll(causes);
        var model = new ModelTree(
                program.functions(),
                program.data().stream()
                        .filter(input -> needed.contains(input.variable()))
                        .map(Slicer::unconstrained)
                        .toList(),
                new Slicer(needed).slice(program.transformedData()),
                parameters,
                List.of(),
                slicer.slice(body),
                List.of());
        Set<String> fixed =
                names(parameters.stream().map(Stmt.Declare::variable).toList());
        fixed.removeAll(extended);
        return ForwardRun.deriveForDraws(model, program, replay.builtins, names(simulated), fixed);
    }

    /** New elements can be drawn given the old only if each has a distribution of its own. Named axes see to that. */
    private void requireSeparable(Stmt term) {
        if (replay.task == null && term instanceof Stmt.Tilde tilde) {
            Expr left = tilde.density().arguments().get(0);
            List<String> along = replay.summaries.extents().of(left);
            List<String> together =
                    along.subList(along.size() - ForwardRun.eventRank(tilde, replay.code(term.span())), along.size());
            Variable subject = Trees.root(left);
            if (subject != null && SplitDensity.isParameter(subject) && !Collections.disjoint(together, changed)) {
                throw new Lack(Map.of(
                        subject,
                        "the elements of " + subject + " (" + term.span()
                                + ") are drawn together, so there can be no new one. Fit with it in the data"));
            }
        }
    }

    /** Whether a term may say how something random is drawn, and is not the likelihood of rows that are not drawn. */
    private boolean bearsOn(Stmt term, Set<Variable> random, Set<Variable> simulated) {
        Set<Variable> inputs = dependencies.of(term);
        Variable subject = term instanceof Stmt.Tilde tilde ? tilde.subject() : null;
        if (subject != null && (SplitDensity.isParameter(subject) || replay.axes.observed.contains(subject.name()))) {
            return random.contains(subject);
        } else if (!Collections.disjoint(inputs, simulated)) {
            return true;
        } else if (inputs.stream()
                .anyMatch(v -> v.origin() == Variable.Origin.DATA && replay.axes.observed.contains(v.name()))) {
            return false;
        }
        boolean ofRows = inputs.stream()
                .anyMatch(v -> v.origin() == Variable.Origin.DATA && replay.axes.rows.contains(v.name()));
        boolean ofLatentRows = inputs.stream()
                .filter(SplitDensity::isParameter)
                .allMatch(v -> !Collections.disjoint(
                        replay.axes.rows, replay.summaries.extents().of(v)));
        return ofRows && !ofLatentRows ? !simulated.isEmpty() : !Collections.disjoint(inputs, random);
    }

    private List<Variable> outputs() {
        return ModelTree.declarations(
                        SplitDensity.concat(program.transformedParameters(), program.generatedQuantities()))
                .stream()
                .map(Stmt.Declare::variable)
                .toList();
    }

    private boolean isAffected(Variable output) {
        return !Collections.disjoint(dependencies.closure(List.of(output)), given);
    }

    private Set<Variable> causes(Set<Variable> needed) {
        Set<Variable> causes = new LinkedHashSet<>(lacking.keySet());
        causes.retainAll(needed);
        return causes;
    }

    private void requireAll(Set<Variable> causes) {
        if (!causes.isEmpty()) {
            Map<Variable, String> reasons = new LinkedHashMap<>(lacking);
            reasons.keySet().retainAll(causes);
            throw new Lack(reasons);
        }
    }

    private List<Stmt.Declare> available(List<Stmt.Declare> declarations) {
        return declarations.stream()
                .filter(d -> !lost.contains(d.variable()))
                .map(this::checkable)
                .toList();
    }

    /** Without bounds that cannot be computed. */
    private Stmt.Declare checkable(Stmt.Declare declaration) {
        return Collections.disjoint(dependencies.of(declaration), lost)
                ? declaration
                : Slicer.unconstrained(declaration);
    }

    /** The statements that can run, less the terms; if {@code only} is given, just those that compute it. */
    private List<Stmt> reachable(List<Stmt> statements, @Nullable Set<Variable> only) {
        var slicer = new Slicer(Set.of());
        Trees.visit(statements, statement -> {
            Variable defined = Dependencies.defined(statement);
            if (!Trees.nested(statement).isEmpty()
                    || Dependencies.jumpsOut(statement)
                    || Aggregates.isTerm(statement)) {
                return;
            } else if (defined == null
                    ? only == null && Collections.disjoint(dependencies.of(statement), lost)
                    : !lost.contains(defined) && (only == null || only.contains(defined))) {
                slicer.put(
                        statement, statement instanceof Stmt.Declare declaration ? checkable(declaration) : statement);
            }
        });
        return slicer.slice(statements);
    }

    private static Set<String> names(Collection<Variable> variables) {
        return variables.stream().map(Variable::name).collect(Collectors.toCollection(LinkedHashSet::new));
    }
}
