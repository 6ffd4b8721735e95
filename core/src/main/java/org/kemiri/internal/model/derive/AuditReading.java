package org.kemiri.internal.model.derive;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.audit.Auditable;
import org.kemiri.internal.law.Censored;
import org.kemiri.internal.model.analysis.Dependencies;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.analysis.Variate;
import org.kemiri.internal.model.builtin.LawCall;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.UserFunction;
import org.kemiri.internal.model.tree.Variable;

/**
 * Sorts the terms of a density for an audit. A site is the distribution of its variate, and is judged alone. The other
 * terms are a density only together. They entangle the variables that they depend on, whose sites then join them.
 */
final class AuditReading {
    /** Up to so many doubtful terms are shared between prior and likelihood in every way. */
    private static final int MOST_PERMUTED = 3;

    final SplitDensity density;
    final Set<Variable> simulated;
    final List<Site> sites = new ArrayList<>();
    final List<Stmt> prior = new ArrayList<>();
    final List<Stmt> likelihood = new ArrayList<>();
    final Set<Variable> entangled = new LinkedHashSet<>();
    final Set<Variable> recurrent = new LinkedHashSet<>();
    final int readings;

    /** The statements that would be sites, but for other terms. They are the last to be blamed. */
    final List<Stmt> bystanders = new ArrayList<>();

    /** Whether some term is both a prior and a likelihood, as where missing values fill the gaps in data. */
    final boolean isWhole;

    private final Set<Variable> random = new LinkedHashSet<>();

    AuditReading(SplitDensity density, Auditable.Request request) {
        this.density = density;
        simulated = SplitDensity.named(density.data(), request.simulated(), "data variable");
        density.parameters().forEach(parameter -> random.add(parameter.variable()));
        random.addAll(simulated);
        random.stream().filter(v -> request.entangled().contains(v.name())).forEach(entangled::add);

        List<Stmt> loose = new ArrayList<>();
        for (Stmt term : density.terms()) {
            Site site = site(term);
            if (site != null) {
                sites.add(site);
            } else if (!inputs(term).isEmpty()) {
                loose.add(term);
            }
        }
        List<Stmt> doubtful = loose.stream().filter(this::mayNormaliseData).toList();
        readings = doubtful.size() <= MOST_PERMUTED ? 1 << doubtful.size() : 3;
        for (Stmt term : loose) {
            int doubt = doubtful.indexOf(term);
            boolean ofData = doubt < 0 ? readsData(term) : isLikelihood(doubtful, doubt, request.reading());
            (ofData ? likelihood : prior).add(term);
        }
        isWhole = loose.stream().anyMatch(this::servesBoth)
                || (!loose.isEmpty() && density.parameters().stream().anyMatch(this::isBoundedByData))
                || sites.stream()
                        .anyMatch(site -> SplitDensity.isParameter(site.variable()) && readsData(site.statement));
        entangle();
        sites.stream().filter(this::isOnACycle).forEach(site -> recurrent.add(site.variable()));
    }

    /** The parameters and simulated data that a term depends on. */
    Set<Variable> inputs(Stmt term) {
        Set<Variable> inputs = density.dependencies().of(term);
        inputs.retainAll(random);
        return inputs;
    }

    private boolean readsData(Stmt term) {
        return !Collections.disjoint(inputs(term), simulated);
    }

    /** Such a bound is an edge of the likelihood, which moves with the parameter. */
    private boolean isBoundedByData(Stmt.Declare parameter) {
        return !Collections.disjoint(density.dependencies().of(Trees.expressions(parameter)), simulated);
    }

    /** A user's density is never a site: its {@code _rng} would be judged in its place. */
    private @Nullable Site site(Stmt term) {
        if (!(term instanceof Stmt.Tilde tilde)
                || tilde.density().callee() instanceof UserFunction
                || SplitDensity.hidesTerms(term)) {
            return null;
        }
        Variate variate = density.variate(tilde.density(), simulated::contains);
        if (variate == null || !random.contains(variate.variable())) {
            return null;
        }
        var site = new Site(tilde, variate, density);
        return AuditProbe.canRecord(site, density) ? site : null;
    }

    /** As {@code -N * log(sigma)} does, or the mass that a truncation takes off. */
    private boolean mayNormaliseData(Stmt term) {
        boolean isPrior = term instanceof Stmt.Tilde tilde
                ? density.dependsOnParameters(tilde.density().arguments().get(0))
                : term instanceof Stmt.Increment increment && increment.isJacobian();
        return !isPrior && !readsData(term);
    }

    private boolean isLikelihood(List<Stmt> doubtful, int doubt, int reading) {
        if (doubtful.size() > MOST_PERMUTED && reading > 0) {
            return reading == 1;
        }
        List<Expr> sizes = new ArrayList<>();
        simulated.forEach(data -> sizes.addAll(density.declaration(data).sized().sizes()));
        boolean countsRows = !Collections.disjoint(density.dependencies().of(doubtful.get(doubt)), Trees.reads(sizes));
        return countsRows != (reading >> doubt & 1) > 0;
    }

    private boolean servesBoth(Stmt term) {
        if (SplitDensity.hidesTerms(term) && (readsData(term) || Dependencies.defined(term) != null)) {
            return true;
        } else if (!readsData(term)) {
            return false;
        }
        List<Expr> variates = new ArrayList<>();
        Set<Variable> sources = density.dependencies().of(term);
        Trees.visit(density.body(), statement -> {
            if (statement == term || sources.contains(Dependencies.defined(statement))) {
                Trees.expressions(statement)
                        .forEach(whole -> Trees.visit(whole, part -> {
                            if (part.suffix().isDensity()) {
                                variates.add(part.children().get(0));
                            }
                        }));
            }
        });
        return variates.stream().anyMatch(density::dependsOnParameters);
    }

    private void entangle() {
        prior.forEach(term -> entangled.addAll(inputs(term)));
        likelihood.forEach(this::entangleByLikelihood);
        for (Stmt.Declare parameter : density.parameters()) {
            if (sites.stream().noneMatch(site -> site.variable() == parameter.variable())) {
                entangled.add(parameter.variable());
            }
        }
        sites.stream().filter(this::isSelected).forEach(site -> entangled.add(site.variable()));
        for (Site site; (site = firstEntangled()) != null; ) {
            sites.remove(site);
            if (SplitDensity.isParameter(site.variable())) {
                prior.add(site.statement);
                entangled.addAll(inputs(site.statement));
            } else {
                if (!site.inputs.contains(site.variable())) bystanders.add(site.statement);
                likelihood.add(site.statement);
                entangleByLikelihood(site.statement);
            }
        }
    }

    private @Nullable Site firstEntangled() {
        return sites.stream()
                .filter(site -> entangled.contains(site.variable()))
                .findFirst()
                .orElse(null);
    }

    /** A likelihood has a mass of 1 whatever the parameters, and so leaves their priors as they are. */
    private void entangleByLikelihood(Stmt term) {
        Set<Variable> inputs = inputs(term);
        inputs.stream().filter(v -> isWhole || simulated.contains(v)).forEach(entangled::add);
        if (!readsData(term)) {
            sites.stream()
                    .filter(site -> simulated.contains(site.variable()) && !Collections.disjoint(site.inputs, inputs))
                    .forEach(site -> entangled.add(site.variable()));
        }
    }

    /** Whether it runs, or is censored, as the outcome itself decides, or simulated data that have no statement. */
    private boolean isSelected(Site site) {
        LawCall law = site.family.law();
        Set<Variable> deciding = law != null && law.law() instanceof Censored ? site.inputs : site.control;
        return site.control.contains(site.variable()) || hasUnstated(deciding);
    }

    /** Whether some of these are simulated data with no site. */
    boolean hasUnstated(Set<Variable> variables) {
        return variables.stream()
                .anyMatch(v -> simulated.contains(v) && sites.stream().noneMatch(own -> own.variable() == v));
    }

    private boolean isOnACycle(Site start) {
        Set<Variable> reached = new HashSet<>(start.inputs);
        for (int before = 0; before < reached.size(); ) {
            before = reached.size();
            sites.stream()
                    .filter(site -> reached.contains(site.variable()))
                    .forEach(site -> reached.addAll(site.inputs));
        }
        return reached.contains(start.variable());
    }
}
