package org.kemiri.internal.model.derive;

import static org.kemiri.internal.model.tree.Operator.AND;
import static org.kemiri.internal.model.tree.Operator.GREATER;
import static org.kemiri.internal.model.tree.Operator.LESS_OR_EQUAL;
import static org.kemiri.internal.model.tree.Operator.NOT;
import static org.kemiri.internal.model.tree.Operator.NOT_EQUAL;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.analysis.Coverage;
import org.kemiri.internal.model.analysis.Dependencies;
import org.kemiri.internal.model.analysis.Normalisers;
import org.kemiri.internal.model.analysis.Slicer;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.analysis.Variate;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.tree.Constraint;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Rewriter;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.Variable;

/**
 * Censoring by flags. A row that is censored in the data file keeps its recorded value as its limit, and the other rows
 * have none. So each tail becomes the density of the true value, and both the record and its flag follow from that.
 */
final class Censoring {
    /** A term that is the chance of the true value lying above {@code low} and at most at {@code high}. */
    private record Tail(
            Stmt term,
            Expr.Call call,
            Variate variate,
            boolean isLower,
            @Nullable Expr high) {}

    private final Recast recast;
    private final SplitDensity density;
    private final Variable outcome;
    private final Variable flag;
    private final Code code;

    private Censoring(Recast recast, Variable outcome, Variable flag) {
        this.recast = recast;
        this.density = recast.density;
        this.outcome = outcome;
        this.flag = flag;
        this.code = density.code(outcome.span());
    }

    /** @param mayKeep whether terms on simulated data may be moved to the prior */
    static void apply(Recast recast, boolean mayKeep) {
        for (Variable outcome : List.copyOf(recast.simulated)) {
            Variable flag = recast.simulated.contains(outcome) ? flag(recast.density, outcome) : null;
            if (flag != null && recast.simulated.contains(flag)) {
                new Censoring(recast, outcome, flag).rewrite();
            } else if (flag != null) {
                throw Refusal.at(
                        flag.span(),
                        flag + " says which values of " + outcome + " are censored, but is not simulated",
                        "Add " + flag + " to --simulate");
            } else if (mayKeep && recast.simulated.contains(outcome)) {
                keepCensoredRows(recast, outcome);
            }
        }
    }

    /** With no flag to draw again, the censored rows stay as they are, and their terms count as part of the prior. */
    private static void keepCensoredRows(Recast recast, Variable outcome) {
        Set<Span> kept = keptTails(recast.density, outcome);
        if (kept.isEmpty()) {
            return;
        }
        Expr recorded = recast.fromFile(outcome);
        var toFile = new Copier(Map.of(outcome, recorded), false);
        IdentityHashMap<Stmt, List<Stmt>> replacements = new IdentityHashMap<>();
        for (Tail tail : tails(recast.density, outcome)) {
            replacements.put(tail.term, List.of(toFile.statement(tail.term)));
        }
        recast.replaceBody(List.of(), Copier.replacing(recast.density.body(), replacements));
    }

    /** The places of an outcome's tails, if no flag chooses between them and its densities. */
    static Set<Span> keptTails(SplitDensity density, Variable outcome) {
        List<Tail> tails = tails(density, outcome);
        boolean areKept = censors(density, outcome, tails) && flag(density, outcome) == null;
        return areKept ? tails.stream().map(tail -> tail.term.span()).collect(Collectors.toSet()) : Set.of();
    }

    static Set<Variable> flags(SplitDensity density, Set<Variable> outcomes) {
        return outcomes.stream()
                .map(outcome -> flag(density, outcome))
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
    }

    private static List<Tail> tails(SplitDensity density, Variable outcome) {
        List<Tail> tails = new ArrayList<>();
        for (Stmt term : density.terms()) {
            Expr value = term instanceof Stmt.Increment increment ? increment.value() : null;
            Expr high = null;
            if (value != null && value.calls("log_diff_exp") && isInterval(value.children())) {
                high = value.children().get(0).children().get(0);
                value = value.children().get(1);
            }
            if (value instanceof Expr.Call call && (call.suffix() == Suffix.LCDF || call.suffix() == Suffix.LCCDF)) {
                Variate variate = density.variate(call, outcome::equals);
                if (variate != null && variate.variable() == outcome && !variate.isArithmetic()) {
                    tails.add(new Tail(term, call, variate, high == null && call.suffix() == Suffix.LCDF, high));
                }
            }
        }
        return tails;
    }

    private static boolean isInterval(List<Expr> ends) {
        return ends.get(0) instanceof Expr.Call upper
                && ends.get(1) instanceof Expr.Call lower
                && upper.suffix() == Suffix.LCDF
                && upper.callee().name().equals(lower.callee().name())
                && upper.arguments().get(0).type().isScalar()
                && upper.arguments().get(0).dataOnly()
                && upper.arguments().stream()
                        .skip(1)
                        .map(a -> a.span().text())
                        .toList()
                        .equals(lower.arguments().stream()
                                .skip(1)
                                .map(a -> a.span().text())
                                .toList());
    }

    /** The one array, as long as the outcome, that chooses between its density and its tails, and does nothing else. */
    private static @Nullable Variable flag(SplitDensity density, Variable outcome) {
        Dependencies dependencies = density.dependencies();
        List<Tail> tails = tails(density, outcome);
        if (tails.isEmpty()) {
            Hazard hazard = Hazard.of(density, outcome);
            return hazard == null ? null : hazard.flag();
        }
        List<Expr> sizes = density.declaration(outcome).sized().sizes();
        Set<Variable> choosing = new LinkedHashSet<>();
        for (Tail tail : tails) {
            choosing.addAll(dependencies.ofControl(tail.term));
            choosing.addAll(dependencies.of(tail.variate.selectors()));
        }
        List<Variable> flags = density.data().stream()
                .filter(declared -> choosing.contains(declared.variable())
                        && Coverage.same(declared.sized().sizes(), sizes))
                .map(Stmt.Declare::variable)
                .filter(variable -> onlyChooses(variable, density))
                .toList();
        return flags.size() == 1 && censors(density, outcome, tails) ? flags.get(0) : null;
    }

    /** Whether the terms read an outcome only on the left of its densities and of their tails. */
    private static boolean censors(SplitDensity density, Variable outcome, List<Tail> tails) {
        List<Stmt.Tilde> densities = density.terms().stream()
                .filter(term -> term instanceof Stmt.Tilde tilde && tilde.subject() == outcome)
                .map(Stmt.Tilde.class::cast)
                .toList();
        List<Stmt> terms = Slicer.around(
                SplitDensity.concat(density.transformedData(), density.body()),
                statement -> density.terms().stream().anyMatch(term -> term == statement));
        return !tails.isEmpty()
                && mentions(terms, outcome) == tails.size() + densities.size()
                && tails.stream()
                        .allMatch(tail -> densities.stream().anyMatch(own -> Normalisers.isTailOf(own, tail.call)));
    }

    /** How often statements read a variable's values. */
    static int mentions(List<Stmt> statements, Variable variable) {
        int[] mentions = {0};
        Trees.visitExpressions(statements, expr -> {
            boolean asksSize = Stream.of("size", "rows", "num_elements").anyMatch(expr::calls)
                    && Trees.root(expr.children().get(0)) == variable;
            mentions[0] += asksSize ? -1 : expr instanceof Expr.Read read && read.variable() == variable ? 1 : 0;
        });
        return mentions[0];
    }

    /** Whether a variable is read only by conditions, under which no real that outlives them is assigned. */
    private static boolean onlyChooses(Variable flag, SplitDensity density) {
        Dependencies dependencies = density.dependencies();
        List<Stmt> all = new ArrayList<>();
        Trees.visit(SplitDensity.concat(density.transformedData(), density.body()), all::add);
        return all.stream()
                .noneMatch(statement -> statement instanceof Stmt.Assign assign
                                && !assign.place().type().isIntegral()
                        ? dependencies.direct(assign).contains(flag) && !isAccumulation(assign)
                        : !(statement instanceof Stmt.If)
                                && Trees.reads(Trees.expressions(statement)).contains(flag));
    }

    private static boolean isAccumulation(Stmt.Assign assign) {
        return Trees.any(assign.value(), part -> part.suffix().takesBar());
    }

    private void rewrite() {
        Stmt.Declare declared = density.declaration(outcome);
        List<Expr> sizes = declared.sized().sizes();
        Variable latent = Copier.as(Variable.Origin.DATA, outcome);
        List<Stmt> body = new ArrayList<>();
        Expr low = code.declare("low", Type.REAL, sizes, body);
        Expr high = code.declare("high", Type.REAL, sizes, body);
        var toLatent = new Copier(Map.of(outcome, code.read(latent)), false);
        IdentityHashMap<Stmt, List<Stmt>> replacements = new IdentityHashMap<>();
        Hazard hazard = tails(density, outcome).isEmpty() ? Hazard.of(density, outcome) : null;
        List<Stmt> transformedData = density.transformedData();
        for (Tail tail : tails(density, outcome)) {
            Code at = density.code(tail.term.span());
            String family = Suffix.stem(tail.call.callee().name());
            Expr.Call own = density.overloads()
                    .find(
                            (outcome.type().isIntegral() ? Suffix.LPMF : Suffix.LPDF).on(family),
                            tail.call.arguments(),
                            at.span());
            if (own == null) {
                return;
            }
            Stmt statement = toLatent.statement(new Stmt.Tilde(family, own, null, at.span()));
            replacements.put(tail.term, List.of(statement, limits(tail, low, high, at)));
        }
        density.terms().stream()
                .filter(term -> term instanceof Stmt.Tilde tilde && tilde.subject() == outcome)
                .forEach(term -> replacements.put(term, List.of(toLatent.statement(term))));
        if (hazard == null) {
            body.addAll(Copier.replacing(density.body(), replacements));
        } else {
            List<Stmt> setUp = new ArrayList<>();
            var uncensored = new Copier(Map.of(outcome, code.read(latent), flag, allExact(hazard, setUp)), false);
            transformedData = SplitDensity.concat(setUp, uncensored.statements(transformedData));
            body.addAll(uncensored.statements(density.body()));
            body.add(code.repeat(
                    sizes,
                    at -> code.when(
                            code.apply(code.at(code.read(flag), at), NOT_EQUAL, hazard.exact()),
                            code.block(
                                    code.assign(code.at(low, at), code.at(code.read(outcome), at)),
                                    code.assign(code.at(high, at), Double.POSITIVE_INFINITY)),
                            null)));
        }
        body.addAll(records(code.read(latent), low, high));
        List<Stmt.Declare> data = new ArrayList<>(density.data());
        // A lifetime is positive, and a hazard need not say so.
        var positive = new Rewriter() {
            @Override
            protected Constraint constraint(Constraint constraint) {
                return hazard == null
                        ? Constraint.Structure.NONE
                        : new Constraint.Bounds(
                                Objects.requireNonNullElse(Limits.of(declared).lower(), code.real(0)), null);
            }
        };
        data.add(new Stmt.Declare(latent, positive.sized(declared.sized()), null, declared.span()));
        recast.simulated.removeAll(List.of(outcome, flag));
        recast.simulated.add(latent);
        recast.hidden.add(latent);
        for (Variable drawn : List.of(outcome, flag)) {
            recast.censored.add(drawn.name());
            recast.ways.put(
                    drawn.name(),
                    (hazard == null ? "forwards" : "by numerical inversion")
                            + ", and censored at the values that the data flag");
        }
        recast.replace(data, transformedData, density.parameters(), body);
        recast.findNormalisers();
    }

    /** Flags that say of every row that it is exact. */
    private Expr allExact(Hazard hazard, List<Stmt> transformedData) {
        Stmt.Declare declared = Slicer.unconstrained(density.declaration(flag));
        var all = new Variable(flag.name(), flag.type(), Variable.Origin.TRANSFORMED_DATA, true, flag.span());
        transformedData.add(new Stmt.Declare(all, declared.sized(), null, flag.span()));
        transformedData.add(code.repeat(
                declared.sized().sizes(), at -> code.assign(code.at(code.read(all), at), hazard.exact())));
        return code.read(all);
    }

    /** Notes the range that a tail covers, for each of its elements. */
    private Stmt limits(Tail tail, Expr low, Expr high, Code at) {
        List<Stmt> steps = new ArrayList<>();
        var side = new LeftSide(tail.variate, at, steps);
        Expr left = tail.call.arguments().get(0);
        steps.add(at.repeat(DrawWriter.sizes(left, at), position -> {
            List<Expr> indices = side.indices(position);
            Expr recorded = at.at(at.read(outcome), indices);
            return at.block(
                    at.assign(at.at(low, indices), tail.isLower ? Double.NEGATIVE_INFINITY : recorded),
                    at.assign(
                            at.at(high, indices),
                            tail.isLower ? recorded : tail.high != null ? tail.high : Double.POSITIVE_INFINITY));
        }));
        return at.block(steps);
    }

    /** The outputs. The flag of an exact value is that of any row with no limits. */
    private List<Stmt> records(Expr latent, Expr low, Expr high) {
        List<Stmt> steps = new ArrayList<>();
        List<Expr> outputs = new ArrayList<>();
        for (Variable variable : List.of(outcome, flag)) {
            Variable output = Copier.as(Variable.Origin.TRANSFORMED_PARAMETER, variable);
            recast.exposed.add(output);
            outputs.add(code.read(output));
            steps.add(new Stmt.Declare(
                    output, density.declaration(variable).sized(), code.read(variable), variable.span()));
        }
        List<Expr> sizes = density.declaration(outcome).sized().sizes();
        Expr exact = code.declare("exact", flag.type().isIntegral() ? Type.INT : Type.REAL, List.of(), steps);
        Expr found = code.declare("found", Type.INT, List.of(), steps);
        steps.add(code.assign(found, 0));
        steps.add(code.repeat(
                sizes,
                at -> code.when(
                        code.call("is_nan", code.at(low, at)),
                        code.block(code.assign(exact, code.at(code.read(flag), at)), code.assign(found, 1)),
                        null)));
        Stmt noneExact =
                Refusal.fatal(code, "Give data with an exact value", "every value of " + outcome + " is censored");
        steps.add(code.repeat(sizes, at -> {
            Expr value = code.at(latent, at);
            Expr isBeyond = code.apply(
                    code.apply(value, GREATER, code.at(low, at)),
                    AND,
                    code.apply(value, LESS_OR_EQUAL, code.at(high, at)));
            return code.when(
                    code.apply(NOT, isBeyond),
                    code.block(
                            code.when(code.apply(NOT, found), noneExact, null),
                            code.assign(code.at(outputs.get(0), at), value),
                            code.assign(code.at(outputs.get(1), at), exact)),
                    null);
        }));
        return steps;
    }
}
