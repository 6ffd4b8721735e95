package org.kemiri.internal.model.derive;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.analysis.Dependencies;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.analysis.Variate;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.UserFunction;
import org.kemiri.internal.model.tree.Variable;
import org.kemiri.internal.model.tree.Variable.Origin;

/**
 * Gathers the terms on simulated data that are no law into {@link Region}s, each as small as the program allows, and puts
 * a density statement of a new family in place of each.
 */
final class Regions {
    private final Recast recast;
    private final SplitDensity density;
    private final Dependencies dependencies;
    private final Map<Span, Span> normalisers;

    /** The variable of each term that can be drawn from as it stands. */
    private final IdentityHashMap<Stmt, Variable> plain = new IdentityHashMap<>();

    /** The variables that each of the other terms on simulated data is about. */
    private final IdentityHashMap<Stmt, Set<Variable>> troubled = new IdentityHashMap<>();

    private Regions(Recast recast) {
        this.recast = recast;
        this.density = recast.density;
        this.dependencies = density.dependencies();
        this.normalisers = recast.normalisers;
    }

    static void apply(Recast recast) {
        var regions = new Regions(recast);
        regions.classify();
        if (!regions.troubled.isEmpty()) {
            regions.rewrite();
        }
    }

    private void classify() {
        List<Stmt> others = new ArrayList<>();
        for (Stmt term : density.terms()) {
            if (!recast.readsSimulated(term) || SplitDensity.hidesTerms(term)) {
                continue;
            }
            Variate variate = term instanceof Stmt.Tilde tilde
                    ? density.variateThroughFunctions(tilde.density(), recast.simulated::contains)
                    : null;
            if (variate != null
                    && recast.simulated.contains(variate.variable())
                    && isPlain((Stmt.Tilde) term, variate)) {
                plain.put(term, variate.variable());
            } else if (variate == null
                    || recast.simulated.contains(variate.variable())
                    || !(SplitDensity.isParameter(variate.variable())
                            || variate.variable().origin() == Origin.DATA)) {
                others.add(term);
            }
        }
        others.forEach(term -> troubled.put(term, subjects(term)));
        Set<Variable> undrawn = new HashSet<>(recast.simulated);
        undrawn.removeAll(plain.values());
        troubled.values().forEach(undrawn::removeAll);
        undrawn.removeIf(variable -> !Responses.isCategory(variable, density));
        troubled.forEach((term, subjects) ->
                dependencies.of(term).stream().filter(undrawn::contains).forEach(subjects::add));
    }

    private boolean isPlain(Stmt.Tilde term, Variate variate) {
        return !dependencies.ofControl(term).contains(variate.variable())
                && (!Responses.isPartial(term.density())
                        || Collections.disjoint(dependencies.ofControl(term), recast.simulated))
                && (!(term.density().callee() instanceof UserFunction)
                        || density.overloads().has(Suffix.RNG.on(term.family())))
                && normalisers.values().stream().noneMatch(partner -> holds(term.span(), partner));
    }

    private static boolean holds(Span outer, Span inner) {
        return outer.file() == inner.file() && outer.start() <= inner.start() && outer.end() >= inner.end();
    }

    /** Those on the left of its densities; or else those that nothing else draws; or else all that it reads. */
    private Set<Variable> subjects(Stmt term) {
        Set<Variable> inputs = dependencies.of(term);
        List<Stmt> sources = new ArrayList<>(List.of(term));
        inputs.forEach(input -> sources.addAll(dependencies.definitions(input)));
        Set<Variable> subjects = new HashSet<>();
        sources.forEach(source -> Trees.expressions(source)
                .forEach(expr -> Trees.visit(expr, part -> {
                    if (part.suffix().takesBar()) {
                        subjects.addAll(dependencies.of(part.children().subList(0, 1)));
                    }
                })));
        subjects.retainAll(recast.simulated);
        inputs.retainAll(recast.simulated);
        if (subjects.isEmpty()) {
            subjects.addAll(inputs);
        }
        if (!plain.values().containsAll(subjects)) {
            subjects.removeIf(plain::containsValue);
        }
        return subjects;
    }

    private void rewrite() {
        IdentityHashMap<Stmt, List<Stmt>> replaced = new IdentityHashMap<>();
        IdentityHashMap<Stmt, List<Stmt>> before = new IdentityHashMap<>();
        List<UserFunction> functions = new ArrayList<>();
        for (List<Variable> outcomes : groups()) {
            List<Region> regions = cover(density.body(), outcomes, true);
            if (regions == null) {
                continue;
            }
            List<Stmt> own = density.terms().stream()
                    .filter(term -> troubled.containsKey(term) && isAbout(term, outcomes))
                    .toList();
            Masses.Sum mass = recast.masses.ofTerms(outcomes, own);
            for (Region region : regions) {
                region.terms.forEach(term -> replaced.put(term, List.of()));
                List<Stmt> inserted = before.computeIfAbsent(region.first(), first -> new ArrayList<>());
                inserted.addAll(new RegionWriter(region, recast, functions).statements(mass));
            }
            for (Stmt term : density.terms()) {
                Span partner = normalisers.get(term.span());
                if (partner != null
                        && term instanceof Stmt.Increment loose
                        && own.stream().anyMatch(other -> holds(other.span(), partner))) {
                    Code code = density.code(term.span());
                    replaced.put(
                            term,
                            mass.add(
                                    loose.value().type().isScalar() ? loose.value() : code.call("sum", loose.value())));
                }
            }
        }
        List<Stmt> body = Copier.replacing(density.body(), replaced, before);
        recast.replaceBody(functions, SplitDensity.concat(recast.masses.takeDeclarations(), body));
    }

    /** Variables that share a term are drawn together. */
    private List<List<Variable>> groups() {
        List<Set<Variable>> groups = new ArrayList<>();
        for (Stmt term : density.terms()) {
            Set<Variable> group = new HashSet<>(troubled.getOrDefault(term, Set.of()));
            groups.removeIf(other -> !Collections.disjoint(other, group) && (group.addAll(other) || !other.isEmpty()));
            if (!group.isEmpty()) {
                groups.add(group);
            }
        }
        return groups.stream()
                .map(group -> recast.simulated.stream().filter(group::contains).toList())
                .toList();
    }

    private boolean isAbout(Stmt term, List<Variable> outcomes) {
        Variable variable = plain.get(term);
        return variable != null
                ? outcomes.contains(variable)
                : !Collections.disjoint(troubled.getOrDefault(term, Set.of()), outcomes);
    }

    private List<Stmt> termsIn(List<Stmt> statements, List<Variable> outcomes) {
        List<Stmt> terms = new ArrayList<>();
        Trees.visit(statements, terms::add);
        terms.removeIf(term -> !isAbout(term, outcomes));
        return terms;
    }

    /** Regions for all the troubled terms in some statements, or null. A loop is tried apart from its neighbours. */
    private @Nullable List<Region> cover(List<Stmt> statements, List<Variable> outcomes, boolean isWholeBody) {
        List<Stmt> terms = termsIn(statements, outcomes);
        if (terms.stream().noneMatch(troubled::containsKey)) {
            return List.of();
        }
        List<Stmt> holders = statements.stream()
                .filter(statement -> !termsIn(List.of(statement), outcomes).isEmpty())
                .toList();
        long together = holders.stream()
                .filter(holder -> !repeatsTerms(holder, outcomes))
                .count();
        List<Region> inner = together <= 1 ? coverEach(holders, outcomes) : null;
        if (inner != null) {
            return inner;
        }
        Region whole = Region.of(statements, terms, outcomes, density, isWholeBody);
        return whole == null ? null : List.of(whole);
    }

    private boolean repeatsTerms(Stmt statement, List<Variable> outcomes) {
        return !termsIn(List.of(statement), outcomes).isEmpty()
                && (Dependencies.isLoop(statement)
                        || Trees.nested(statement).stream().anyMatch(inner -> repeatsTerms(inner, outcomes)));
    }

    private @Nullable List<Region> coverEach(List<Stmt> holders, List<Variable> outcomes) {
        List<Region> regions = new ArrayList<>();
        for (Stmt holder : holders) {
            List<Stmt> nested = Trees.nested(holder);
            if (nested.isEmpty() && plain.containsKey(holder)) {
                continue;
            } else if (nested.isEmpty() || !Collections.disjoint(dependencies.ofControl(nested.get(0)), outcomes)) {
                return null;
            }
            for (List<Stmt> part : holder instanceof Stmt.Block
                    ? List.of(nested)
                    : nested.stream().map(List::of).toList()) {
                List<Region> found = cover(part, outcomes, false);
                if (found == null
                        || (Dependencies.isLoop(holder)
                                && !found.stream().allMatch(region -> region.movesWith(holder)))) {
                    return null;
                }
                regions.addAll(found);
            }
        }
        return regions;
    }
}
