package org.kemiri.internal.model.derive;

import static org.kemiri.internal.model.tree.Operator.ADD;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.kemiri.internal.audit.Mass;
import org.kemiri.internal.model.analysis.Dependencies;
import org.kemiri.internal.model.analysis.Normalisers;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.analysis.Support;
import org.kemiri.internal.model.analysis.Tails;
import org.kemiri.internal.model.analysis.Variate;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.UserFunction;
import org.kemiri.internal.model.tree.Variable;

/** Lists the {@link Mass}es of a likelihood and, in a generator that weighs, adds each up in a variable. */
final class Masses {
    /** The variable of one mass. */
    final class Sum {
        private final Expr variable;
        private final Code code;

        private Sum(Mass.Kind kind, Span span, String message) {
            code = recast.density.code(span);
            var sum = new Variable("log_mass__" + all.size(), Type.REAL, Variable.Origin.LOCAL, false, span);
            variable = code.read(sum);
            all.add(new Mass(kind, sum.name(), new Diagnostic(span, message).toString()));
            if (weighs) {
                declarations.add(new Stmt.Declare(sum, Sized.of(Type.REAL, List.of()), code.real(0), span));
                recast.exposed.add(sum);
            }
        }

        List<Stmt> add(Expr logMass) {
            return weighs ? List.of(code.assign(variable, code.apply(variable, ADD, logMass))) : List.of();
        }
    }

    private final Recast recast;
    private final boolean weighs;
    private final List<Mass> all = new ArrayList<>();
    private final List<Stmt> declarations = new ArrayList<>();

    Masses(Recast recast, boolean weighs) {
        this.recast = recast;
        this.weighs = weighs;
    }

    List<Mass> all() {
        return all;
    }

    /** The declarations that the body does not have yet. */
    List<Stmt> takeDeclarations() {
        List<Stmt> taken = List.copyOf(declarations);
        declarations.clear();
        return taken;
    }

    Sum ofTerms(List<Variable> outcomes, List<Stmt> terms) {
        String names = outcomes.stream().map(Variable::name).collect(Collectors.joining(" and "));
        Stmt weighted = terms.stream().filter(this::isWeighted).findFirst().orElse(null);
        if (weighted != null) {
            return new Sum(
                    Mass.Kind.WEIGHTED,
                    weighted.span(),
                    "the likelihood of " + names + " is weighted, " + Mass.WEIGHTED_NOTE
                            + "\nThat is no mistake, but its posterior is not meant to be calibrated. To test the rest of the"
                            + " model, make every weight 1. If the weights count repeats, give each repeat a row.");
        }
        String lines = terms.stream()
                .map(term -> term.span().line())
                .distinct()
                .skip(1)
                .map(String::valueOf)
                .collect(Collectors.joining(", "));
        return new Sum(
                Mass.Kind.TERMS,
                terms.get(0).span(),
                "the total mass of the likelihood of " + names + " depends on the parameters"
                        + (lines.isEmpty() ? "" : " (its other terms are on lines " + lines + ")") + "\n"
                        + advice(terms) + otherOutcomes(outcomes, terms));
    }

    /** The terms may be right, as the joint density of the outcomes and a category that nothing draws. */
    private String otherOutcomes(List<Variable> outcomes, List<Stmt> terms) {
        List<Variable> declared = outcomes.stream()
                .filter(outcome -> !recast.hidden.contains(outcome))
                .toList();
        Stream<Stmt> normalising =
                recast.density.terms().stream().filter(term -> recast.normalisers.containsKey(term.span()));
        String names = Stream.concat(terms.stream(), normalising)
                .flatMap(term -> Responses.candidates(recast.density, term, declared).stream())
                .filter(candidate -> !recast.simulated.contains(candidate))
                .map(Variable::name)
                .distinct()
                .collect(Collectors.joining(" or "));
        return names.isEmpty()
                ? ""
                : "\nIf " + names
                        + " is an outcome too, such as a decision or a cause of failure, name both in --simulate.";
    }

    private boolean isWeighted(Stmt term) {
        if (!(term instanceof Stmt.Increment increment)) {
            return false;
        }
        Expr value =
                increment.value().calls("sum") ? increment.value().children().get(0) : increment.value();
        return Stream.of("multiply", "elt_multiply", "dot_product").anyMatch(value::calls)
                && value.children().stream().anyMatch(this::isFixed)
                && value.children().stream()
                        .anyMatch(factor -> sources(List.of(factor))
                                .anyMatch(part -> part.suffix().isDensity()));
    }

    private boolean isFixed(Expr factor) {
        return !recast.density.dependsOnParameters(factor)
                && Collections.disjoint(recast.density.dependencies().of(List.of(factor)), recast.simulated);
    }

    private Stream<Expr> sources(List<Expr> expressions) {
        Dependencies dependencies = recast.density.dependencies();
        List<Expr> parts = new ArrayList<>();
        Stream.concat(
                        expressions.stream(),
                        dependencies.of(expressions).stream()
                                .flatMap(variable -> dependencies.definitions(variable).stream())
                                .flatMap(definition -> Trees.expressions(definition).stream()))
                .forEach(expr -> Trees.visit(expr, parts::add));
        return parts.stream();
    }

    private String advice(List<Stmt> terms) {
        List<Expr> parts = sources(terms.stream()
                        .flatMap(term -> Trees.expressions(term).stream())
                        .toList())
                .toList();
        if (parts.stream().anyMatch(part -> part.calls("log_sum_exp") || part.calls("log_mix"))) {
            return "Each part of a mixture needs the log of a weight, and the weights must sum to 1.";
        } else if (parts.stream()
                .anyMatch(
                        part -> part.suffix().isDensity() && !(((Expr.Call) part).callee() instanceof UserFunction))) {
            return "Look for a missing or mistyped weight, truncation or Jacobian.";
        }
        return "Look for a missing or mistyped normalising term, or a bound that the data's declaration lacks. A term in the data alone does not change the posterior, but"
                + " simulation needs it too.";
    }

    /** Adds the mass that declared bounds leave to each built-in family on simulated data. */
    void addBounds() {
        if (!weighs) {
            return;
        }
        SplitDensity density = recast.density;
        IdentityHashMap<Stmt, List<Stmt>> before = new IdentityHashMap<>();
        for (Stmt term : density.terms()) {
            Variate variate = term instanceof Stmt.Tilde tilde && tilde.truncation() == null
                    ? density.variate(tilde.density(), recast.simulated::contains)
                    : null;
            if (variate != null
                    && recast.simulated.contains(variate.variable())
                    && !variate.isArithmetic()
                    && !countsTheRest((Stmt.Tilde) term)) {
                before.put(term, withinBounds((Stmt.Tilde) term, variate));
            }
        }
        List<Stmt> body = Copier.replacing(density.body(), new IdentityHashMap<>(), before);
        recast.replaceBody(List.of(), SplitDensity.concat(takeDeclarations(), body));
    }

    /** Whether the values past the bounds are censored rows: another term adds their tail, or imputes them. */
    private boolean countsTheRest(Stmt.Tilde statement) {
        return recast.density.terms().stream()
                .filter(term -> !recast.readsSimulated(term) && !recast.normalisers.containsKey(term.span()))
                .flatMap(term -> Trees.expressions(term).stream())
                .anyMatch(expr -> recast.density.dependsOnParameters(expr)
                        && Trees.any(expr, part -> Normalisers.isTailOf(statement, part)));
    }

    private List<Stmt> withinBounds(Stmt.Tilde term, Variate variate) {
        Code code = recast.density.code(term.span());
        EventSampler family = EventSampler.of(term, code);
        Limits declared = Limits.of(recast.density.declaration(variate.variable()));
        Support support = Support.of(family.name(), family.arguments());
        Support allowed = Support.between(declared.lower(), declared.upper());
        Limits cutting = new Limits(
                Double.isFinite(allowed.lower()) && allowed.lower() <= support.lower() ? null : declared.lower(),
                Double.isFinite(allowed.upper()) && allowed.upper() >= support.upper() ? null : declared.upper());
        boolean isOfLog = family.name().endsWith("_log");
        String name = isOfLog ? family.name().substring(0, family.name().length() - "_log".length()) : family.name();
        if (!family.isBuiltIn()
                || family.isPeriodic()
                || family.eventRank() > 0
                || cutting.present().isEmpty()
                || !recast.density.overloads().has(Suffix.LCDF.on(name))) {
            return List.of();
        }
        Sum sum = new Sum(
                Mass.Kind.BOUNDED,
                term.span(),
                "this likelihood gives mass to values of " + variate.variable() + " that its declared bounds rule out"
                        + "\nIf such values could not have been recorded, truncate it with T[lower, upper]. If they could not"
                        + " occur, use a distribution that respects the bounds.");
        List<Stmt> steps = new ArrayList<>();
        var side = new LeftSide(variate, code, steps);
        List<Expr> arguments = family.arguments().stream()
                .map(a -> code.let("argument", a, steps))
                .toList();
        Expr left = term.density().arguments().get(0);
        steps.add(code.repeat(DrawWriter.sizes(left, code), batch -> {
            List<Expr> own = new ArrayList<>(family.ofEvent(arguments, batch, code));
            if (isOfLog) {
                own.set(0, code.call("exp", own.get(0)));
            }
            own.add(0, code.at(left, batch));
            Limits limits = cutting.map(bound -> Limits.at(bound, side.indices(batch), code));
            Expr.Call density = code.call((left.type().isIntegral() ? Suffix.LPMF : Suffix.LPDF).on(name), own);
            Expr mass = Tails.logMass(
                    density, new Stmt.Truncation(limits.lower(), limits.upper(), term), recast.density.overloads());
            return code.block(mass == null ? List.of() : sum.add(mass));
        }));
        return List.of(code.block(steps));
    }
}
