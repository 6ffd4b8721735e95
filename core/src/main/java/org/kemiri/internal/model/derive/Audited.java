package org.kemiri.internal.model.derive;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.kemiri.Program;
import org.kemiri.internal.audit.AuditPlan;
import org.kemiri.internal.audit.AuditPlan.Kind;
import org.kemiri.internal.audit.Auditable;
import org.kemiri.internal.audit.Place;
import org.kemiri.internal.model.analysis.Dependencies;
import org.kemiri.internal.model.analysis.Inliner;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.tree.Builtins;
import org.kemiri.internal.model.tree.Constraint;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.Rewriter;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Variable;

/** Derives the plan of an audit. */
public final class Audited {
    private final AuditReading reading;
    private final SplitDensity density;
    private final Set<Variable> unknown;
    private final Function<ModelTree, Program> compiler;
    private final List<AuditPlan.Group> groups = new ArrayList<>();
    private final List<Place> unjudged = new ArrayList<>();

    private Audited(SplitDensity density, Auditable.Request request, Function<ModelTree, Program> compiler) {
        this.density = density;
        this.compiler = compiler;
        reading = new AuditReading(density, request);
        unknown = SplitDensity.named(density.parameters(), request.unknown(), "parameter");
    }

    public static AuditPlan plan(
            ModelTree program, Builtins builtins, Auditable.Request request, Function<ModelTree, Program> compiler) {
        return new Audited(new SplitDensity(Inliner.inline(program, builtins), builtins), request, compiler).plan();
    }

    static Place place(Span statement) {
        Span span = statement.shown();
        return new Place(
                span.toString(),
                Diagnostic.quote(span),
                span.file().text(),
                message -> new Diagnostic(span, message).toString());
    }

    private AuditPlan plan() {
        List<Site> sites = new ArrayList<>();
        for (Site site : reading.sites) {
            if (isKnown(site.statement)) {
                sites.add(site);
            } else {
                unjudged.add(place(site.span()));
            }
        }
        List<Stmt.Declare> known = density.parameters().stream()
                .filter(parameter -> !unknown.contains(parameter.variable()))
                .toList();
        var probe = new AuditProbe(reading, compiler);
        ModelTree tree = probe.derive(sites, known);

        Set<Variable> entangled = parameters(reading.entangled);
        List<Stmt> others = sites.stream()
                .filter(site -> reading.isWhole || SplitDensity.isParameter(site.variable()))
                .<Stmt>map(site -> site.statement)
                .toList();
        if (reading.isWhole) {
            addGroup(Kind.WHOLE, SplitDensity.concat(reading.prior, reading.likelihood), others, entangled);
        } else {
            addGroup(Kind.PRIOR, reading.prior, others, entangled);
            Set<Variable> read = new LinkedHashSet<>();
            reading.likelihood.forEach(term -> read.addAll(reading.inputs(term)));
            addGroup(Kind.LIKELIHOOD, reading.likelihood, List.of(), parameters(read));
        }

        Map<String, Place> declarations = new LinkedHashMap<>();
        known.forEach(parameter -> declarations.put(parameter.variable().name(), place(parameter.span())));
        reading.simulated.forEach(data ->
                declarations.put(data.name(), place(density.declaration(data).span())));
        return new AuditPlan(
                probe.recorded,
                compiler.apply(tree),
                groups,
                unjudged,
                declarations,
                names(reading.recurrent),
                reading.readings,
                mayReject());
    }

    private boolean isKnown(Stmt term) {
        return Collections.disjoint(reading.inputs(term), unknown);
    }

    private Set<Variable> parameters(Set<Variable> variables) {
        return variables.stream()
                .filter(variable -> SplitDensity.isParameter(variable) && !unknown.contains(variable))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static Set<String> names(Set<Variable> variables) {
        return variables.stream().map(Variable::name).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** @param others judged elsewhere, but part of this density */
    private void addGroup(Kind kind, List<Stmt> terms, List<Stmt> others, Set<Variable> tested) {
        List<Stmt> inOrder = density.terms().stream()
                .filter(identitySet(terms)::contains)
                .sorted(Comparator.comparing(identitySet(reading.bystanders)::contains))
                .toList();
        for (Stmt.Declare parameter : density.parameters()) {
            // Its coordinates have a length, of which the true values say nothing.
            boolean isDirection = parameter.sized().constraint() == Constraint.Structure.UNIT_VECTOR;
            if (kind != Kind.LIKELIHOOD && isDirection && tested.remove(parameter.variable())) {
                unjudged.add(place(parameter.span()));
            }
        }
        if (tested.isEmpty() || !terms.stream().allMatch(this::isKnown)) {
            inOrder.forEach(term -> unjudged.add(place(term.span())));
            return;
        }
        List<AuditPlan.Term> listed = inOrder.stream()
                .map(term -> new AuditPlan.Term(place(term.span()), names(parameters(reading.inputs(term)))))
                .toList();
        groups.add(new AuditPlan.Group(
                kind, listed, names(tested), compiler.apply(only(SplitDensity.concat(terms, others)))));
    }

    private static Set<Stmt> identitySet(List<Stmt> statements) {
        Set<Stmt> set = Collections.newSetFromMap(new IdentityHashMap<>());
        set.addAll(statements);
        return set;
    }

    private ModelTree only(List<Stmt> kept) {
        Set<Stmt> dropped = identitySet(density.terms());
        dropped.removeAll(identitySet(kept));
        var dropping = new Rewriter() {
            @Override
            public Stmt statement(Stmt statement) {
                if (!dropped.contains(statement) || Dependencies.defined(statement) != null) {
                    return super.statement(statement);
                }
                return Likelihood.givesValue(statement, density)
                        ? Likelihood.constraintOnly((Stmt.Tilde) statement)
                        : new Stmt.Block(List.of(), statement.span());
            }
        };
        return Assembler.assemble(
                density.functions(),
                density.data(),
                density.transformedData(),
                density.parameters(),
                dropping.statements(density.body()),
                List.of());
    }

    private boolean mayReject() {
        List<Stmt> statements = new ArrayList<>(density.body());
        density.functions().forEach(function -> statements.add(function.body()));
        return !Sites.rejections(statements).isEmpty()
                || ModelTree.declarations(density.body()).stream()
                        .anyMatch(declaration -> declaration.sized().constraint() != Constraint.Structure.NONE);
    }
}
