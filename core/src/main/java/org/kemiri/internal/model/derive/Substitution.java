package org.kemiri.internal.model.derive;

import static org.kemiri.internal.model.tree.Operator.ADD;
import static org.kemiri.internal.model.tree.Operator.EQUAL;
import static org.kemiri.internal.model.tree.Operator.LESS;
import static org.kemiri.internal.model.tree.Operator.MULTIPLY;
import static org.kemiri.internal.model.tree.Operator.SUBTRACT;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.kemiri.internal.model.analysis.Dependencies;
import org.kemiri.internal.model.analysis.Slicer;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.analysis.Variate;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.tree.Constraint;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.Variable;
import org.kemiri.internal.model.tree.Variable.Origin;

/**
 * Makes the computed variable on the left of a density the thing that is drawn, and computes its sources from it by
 * running its assignments backwards. That serves logged outcomes, residuals, and observed and missing values that are
 * copied into one vector. Each draw is then run forwards again, and must give the same values.
 */
final class Substitution {
    private final Recast recast;
    private final SplitDensity density;
    private final Dependencies dependencies;
    private final List<Stmt> all;
    private final Map<Variable, Inverses> computed = new LinkedHashMap<>();
    private final Set<Variable> sources = new LinkedHashSet<>();

    /** What stands for each source and each computed variable afterwards. */
    private final Map<Variable, Expr> successors = new HashMap<>();

    private Substitution(Recast recast) {
        this.recast = recast;
        this.density = recast.density;
        this.dependencies = density.dependencies();
        this.all = SplitDensity.concat(density.transformedData(), density.body());
    }

    /** The data and parameters from which a density's left side is computed; none unless that can be undone. */
    static Set<Variable> sources(SplitDensity density, Expr.Call call) {
        Variate variate = density.variate(call, variable -> variable.origin() == Origin.DATA);
        Inverses inverses = variate == null
                ? null
                : Inverses.of(
                        variate.variable(), density, v -> v.origin() == Origin.DATA || SplitDensity.isParameter(v));
        return inverses == null ? Set.of() : inverses.sources;
    }

    static void apply(Recast recast) {
        var substitution = new Substitution(recast);
        substitution.choose();
        if (!substitution.computed.isEmpty()) {
            substitution.rewrite();
        }
    }

    private void choose() {
        Set<Variable> variates = new LinkedHashSet<>();
        Trees.visitExpressions(density.body(), expr -> {
            Variate variate = expr instanceof Expr.Call call && call.suffix().isDensity()
                    ? density.variate(call, recast.simulated::contains)
                    : null;
            if (variate != null) {
                variates.add(variate.variable());
            }
        });
        Set<Variable> taken = new HashSet<>(variates);
        SplitDensity.concat(density.data(), density.parameters())
                .forEach(declaration -> taken.addAll(dependencies.of(Trees.expressions(declaration))));
        for (Variable variate : variates) {
            Inverses inverses = Inverses.of(
                    variate,
                    density,
                    v -> !taken.contains(v) && (recast.simulated.contains(v) || SplitDensity.isParameter(v)));
            if (inverses != null
                    && !isSizedBySources(variate, inverses)
                    && (isData(inverses) || suitsParameter(variate, inverses))) {
                computed.put(variate, inverses);
                sources.addAll(inverses.sources);
            }
        }
    }

    private boolean isSizedBySources(Variable variate, Inverses inverses) {
        return !Collections.disjoint(
                dependencies.of(declaration(variate).sized().sizes()), inverses.sources);
    }

    /** Data that no step reaches, such as the first of a differenced series, stay as the file has them. */
    private boolean startsFromFile(Variable source) {
        return !SplitDensity.isParameter(source)
                && computed.values().stream().noneMatch(inverses -> inverses.fills(source));
    }

    private boolean isData(Inverses inverses) {
        return !Collections.disjoint(inverses.sources, recast.simulated);
    }

    /** A type such as a simplex decides the measure, so the copy must have its source's. */
    private boolean suitsParameter(Variable variate, Inverses inverses) {
        return inverses.sources.stream()
                .allMatch(source -> !recast.given.contains(source)
                        && structure(density.declaration(source)) == structure(declaration(variate)));
    }

    private static Constraint structure(Stmt.Declare declaration) {
        Constraint constraint = declaration.sized().constraint();
        return constraint instanceof Constraint.Structure && !Checks.isOrdered(constraint)
                ? constraint
                : Constraint.Structure.NONE;
    }

    private Stmt.Declare declaration(Variable variable) {
        return (Stmt.Declare) dependencies.definitions(variable).get(0);
    }

    private void rewrite() {
        List<Stmt.Declare> data = new ArrayList<>(density.data());
        List<Stmt.Declare> parameters = new ArrayList<>(density.parameters());
        List<Stmt> body = new ArrayList<>();
        IdentityHashMap<Stmt, List<Stmt>> dropped = new IdentityHashMap<>();
        for (Map.Entry<Variable, Inverses> entry : computed.entrySet()) {
            boolean isData = isData(entry.getValue());
            Stmt.Declare old = declaration(entry.getKey());
            Variable drawn = succeed(old.variable(), isData ? Origin.DATA : Origin.PARAMETER);
            (isData ? data : parameters).add(new Stmt.Declare(drawn, old.sized(), null, old.span()));
            recast.hidden.add(drawn);
            if (isData) {
                recast.simulated.add(drawn);
            }
            entry.getValue().undone.keySet().forEach(definition -> dropped.put(definition, List.of()));
            entry.getValue()
                    .sources
                    .forEach(source -> recast.ways.putIfAbsent(source.name(), "through " + drawn.name()));
        }
        for (Variable source : sources) {
            Stmt.Declare old = density.declaration(source);
            Variable output = succeed(source, Origin.TRANSFORMED_PARAMETER);
            boolean isAffine = old.sized().constraint() instanceof Constraint.Affine;
            boolean isKept = startsFromFile(source);
            Expr start = isKept ? new Expr.Read(source, old.span()) : null;
            body.add(new Stmt.Declare(output, (isAffine ? Slicer.unconstrained(old) : old).sized(), start, old.span()));
            data.removeIf(declaration -> declaration.variable() == source && !isKept);
            recast.exposed.add(output);
        }

        parameters.removeIf(declaration -> sources.contains(declaration.variable()));
        recast.simulated.removeAll(sources);
        recast.given.removeAll(sources);
        body.add(backwards());
        body.add(forwards());
        Set<Variable> stale = dependencies.dependents(sources);
        body.addAll(movedData(stale));
        body.addAll(new Copier(successors, false).statements(Copier.replacing(density.body(), dropped)));
        Set<Variable> settled = new HashSet<>();
        Trees.visit(density.transformedData(), statement -> settled.add(Dependencies.defined(statement)));
        settled.removeAll(stale);
        recast.replace(data, new Slicer(settled).slice(density.transformedData()), parameters, body);
    }

    private Variable succeed(Variable old, Origin origin) {
        Variable fresh = Copier.as(origin, old);
        successors.put(old, new Expr.Read(fresh, old.span()));
        return fresh;
    }

    /** Chooses all that the computed variables need, but not their own definitions. */
    private Slicer around() {
        Set<Variable> needed = dependencies.closure(computed.keySet());
        needed.removeAll(computed.keySet());
        return new Slicer(needed);
    }

    private Stmt backwards() {
        Slicer slicer = around();
        computed.values()
                .forEach(inverses -> inverses.undone.forEach(
                        (definition, steps) -> slicer.put(definition, new Stmt.Block(steps, definition.span()))));
        return code().block(new Copier(successors, true).statements(slicer.slice(all)));
    }

    /** Fails unless every element of the sources has a value, and they give back what was drawn. */
    private Stmt forwards() {
        List<Stmt> steps = new ArrayList<>();
        List<Stmt> tests = new ArrayList<>();
        Map<Variable, Expr> values = new HashMap<>(successors);
        Slicer slicer = around();
        for (Variable source :
                sources.stream().filter(source -> !startsFromFile(source)).toList()) {
            Code code = density.code(source.span());
            String lack = SplitDensity.isParameter(source) ? "has a flat prior" : "gets no value";
            steps.add(code.repeat(
                    density.declaration(source).sized().sizes(),
                    at -> code.when(
                            isUnset(code.at(successor(source), at), code),
                            Refusal.fatalAbout(
                                    code,
                                    "Give " + source + " itself a distribution",
                                    source,
                                    at,
                                    lack + " in this draw"),
                            null)));
        }
        computed.forEach((variable, inverses) -> {
            Stmt.Declare old = Slicer.unconstrained(declaration(variable));
            Code code = density.code(old.span());
            Variable again = Copier.as(Origin.LOCAL, variable);
            values.put(variable, code.read(again));
            steps.add(new Stmt.Declare(again, old.sized(), null, old.span()));
            Expr initial = old.initial();
            inverses.undone
                    .keySet()
                    .forEach(definition -> slicer.put(
                            definition,
                            definition instanceof Stmt.Assign
                                    ? definition
                                    : initial == null ? code.block() : code.assign(code.read(variable), initial)));
            tests.add(code.repeat(old.sized().sizes(), at -> {
                Expr drawn = code.at(successor(variable), at);
                Expr error = code.call("abs", code.apply(code.at(code.read(again), at), SUBTRACT, drawn));
                return code.when(
                        code.unless(
                                error, LESS, code.apply(1e-6, MULTIPLY, code.apply(1, ADD, code.call("abs", drawn)))),
                        Refusal.fatalAbout(
                                code,
                                "If the priors are not to blame, give the data themselves a distribution",
                                variable,
                                at,
                                "is not computed again as it was drawn: it overflows, or shares its source with another element"),
                        null);
            }));
        });
        steps.addAll(new Copier(values, true).statements(slicer.slice(all)));
        return code().block(SplitDensity.concat(steps, tests));
    }

    /** The condition that a number has never been assigned. */
    static Expr isUnset(Expr number, Code code) {
        return number.type() == Type.INT ? code.apply(number, EQUAL, Integer.MIN_VALUE) : code.call("is_nan", number);
    }

    /** The transformed data that now depend on a draw. */
    private List<Stmt> movedData(Set<Variable> stale) {
        List<Variable> moved = ModelTree.declarations(density.transformedData()).stream()
                .map(Stmt.Declare::variable)
                .filter(variable -> stale.contains(variable) && !computed.containsKey(variable))
                .toList();
        Set<Variable> needed = dependencies.closure(moved);
        needed.removeAll(computed.keySet());
        var copier = new Copier(successors, true);
        List<Stmt> statements = copier.statements(new Slicer(needed).slice(density.transformedData()));
        moved.forEach(variable -> successors.put(variable, Objects.requireNonNull(copier.values.get(variable))));
        return statements;
    }

    private Expr successor(Variable variable) {
        return Objects.requireNonNull(successors.get(variable));
    }

    private Code code() {
        return density.code(computed.keySet().iterator().next().span());
    }
}
