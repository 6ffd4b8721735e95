package org.kemiri.internal.model.derive;

import static org.kemiri.internal.model.tree.Operator.ADD;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kemiri.ModelException;
import org.kemiri.internal.model.analysis.Coverage;
import org.kemiri.internal.model.analysis.Dependencies;
import org.kemiri.internal.model.analysis.Slicer;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.analysis.Variate;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Index;
import org.kemiri.internal.model.tree.Rewriter;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.Variable;

/**
 * Turns a model's likelihood into the log density of each observation, constants included. A density statement is
 * split into its events. Any other term belongs to the observation that its loop is about.
 */
public final class Pointwise {
    /** @param scores a variable for each observed one, with its name; NaN where no term reached an element */
    public record Result(List<Stmt.Declare> scores, List<Stmt> body) {}

    /** What becomes of the terms of the observation at some positions of its variable's score. */
    interface Use {
        Stmt of(Stmt.Declare score, List<Expr> positions, Stmt terms, Code code);
    }

    private static final Set<String> SHIFTS = Set.of("add", "subtract", "minus");
    private static final Set<String> STRETCHES = Set.of("head", "tail", "segment");

    private final SplitDensity density;
    private final Use use;
    private final Dependencies dependencies;
    private final Set<Variable> observed;

    /** The observed data's sizes, and the other data that has them. */
    private final Set<Variable> rowData = new HashSet<>();

    private final Map<Variable, Stmt.Declare> scores = new LinkedHashMap<>();

    Pointwise(SplitDensity density, Use use) {
        this.use = use;
        this.density = density;
        this.dependencies = density.dependencies();
        this.observed = SplitDensity.named(density.data(), density.observed(), "data variable");
        Set<Variable> sizes = new HashSet<>();
        for (Variable variable : observed) {
            sizes.addAll(Trees.reads(density.declaration(variable).sized().sizes().stream()
                    .limit(1)
                    .toList()));
        }
        rowData.addAll(sizes);
        for (Stmt.Declare input : density.data()) {
            if (!Collections.disjoint(sizes, Trees.reads(input.sized().sizes()))) {
                rowData.add(input.variable());
            }
        }
    }

    public static Result derive(SplitDensity density) {
        var pointwise = new Pointwise(
                density,
                (score, positions, terms, code) -> addTo(code.at(code.read(score.variable()), positions), code)
                        .statement(terms));
        Set<Variable> needed = new HashSet<>();
        var slicer = new Slicer(needed);
        for (Stmt term : density.terms()) {
            Stmt scored = pointwise.score(term);
            if (scored != null) {
                slicer.put(term, scored);
                needed.addAll(density.dependencies().of(term));
                Trees.visit(
                        List.of(scored),
                        step -> needed.addAll(density.dependencies().of(Trees.expressions(step))));
            }
        }
        return new Result(List.copyOf(pointwise.scores.values()), slicer.slice(density.body()));
    }

    /** Null for a term of the prior. */
    @Nullable
    Stmt score(Stmt term) {
        Set<Variable> inputs = dependencies.of(term);
        boolean seesObserved = !Collections.disjoint(inputs, observed);
        if (SplitDensity.hidesTerms(term)) {
            if (seesObserved) {
                throw unscorable(term.span(), "this statement works on the target out of sight");
            }
            return null;
        } else if (term instanceof Stmt.Increment increment && increment.isJacobian()) {
            return null;
        }
        Expr.Call call = distribution(term);
        Variate variate = call == null ? null : density.variate(call, observed::contains);
        if (call != null && variate != null && observed.contains(variate.variable())) {
            return events(term, call, variate);
        } else if (call != null
                && term instanceof Stmt.Tilde
                && isOfParameters(call.arguments().get(0))) {
            return null;
        }
        Expr.Indexed observation = observationOfLoop(term);
        if (observation != null && (seesObserved || call != null || !mayBeLatentPrior(term, inputs))) {
            Code code = density.code(term.span());
            return place(Objects.requireNonNull(Trees.root(observation)), positions(observation), term, code);
        } else if (seesObserved
                || (!Collections.disjoint(inputs, rowData) && inputs.stream().anyMatch(SplitDensity::isParameter))) {
            throw unscorable(term.span(), "this term does not belong to one observation");
        } else if (isCensoredApart(term, density, observed)) {
            throw unscorable(term.span(), "these censored rows are kept apart from the others");
        }
        return null;
    }

    /** Whether a term is a tail of data to which nothing gives a density, as when censored times have their own vector. */
    static boolean isCensoredApart(Stmt term, SplitDensity density, Set<Variable> observed) {
        Expr.Call tail = term instanceof Stmt.Increment ? distribution(term) : null;
        if (tail == null || !density.dependsOnParameters(tail)) return false;
        Set<Variable> left = density.dependencies().of(tail.arguments().subList(0, 1));
        return !density.dependsOnParameters(tail.arguments().get(0))
                && Collections.disjoint(left, observed)
                && left.stream()
                        .anyMatch(v ->
                                v.origin() == Variable.Origin.DATA && v.type().rank() > 0)
                && density.dependencies().ofControl(term).stream()
                        .noneMatch(v ->
                                v.origin() == Variable.Origin.DATA && v.type().rank() > 0);
    }

    /** The density, or the logarithm of a tail, that is the whole of a term. */
    private static Expr.@Nullable Call distribution(Stmt term) {
        if (term instanceof Stmt.Tilde tilde) {
            return tilde.density();
        }
        return ((Stmt.Increment) term).value() instanceof Expr.Call call
                        && (call.suffix() == Suffix.LCDF || call.suffix() == Suffix.LCCDF)
                ? call
                : null;
    }

    private boolean isOfParameters(Expr expr) {
        return density.dependsOnParameters(expr) && Collections.disjoint(dependencies.of(List.of(expr)), observed);
    }

    private static boolean mayBeLatentPrior(Stmt term, Set<Variable> inputs) {
        return inputs.stream()
                        .anyMatch(v -> SplitDensity.isParameter(v) && v.type().rank() > 0)
                && Trees.expressions(term).stream()
                        .noneMatch(e -> Trees.any(e, part -> part.suffix().takesBar()));
    }

    private Stmt events(Stmt term, Expr.Call call, Variate variate) {
        Code code = density.code(term.span());
        Expr left = call.arguments().get(0);
        EventSampler family =
                EventSampler.of(new Stmt.Tilde(Suffix.stem(call.callee().name()), call, null, term.span()), code);
        int eventRank = family.eventRank();
        for (Variate.Layer layer : variate.layers()) {
            if (layer.isArithmetic()
                    ? SHIFTS.stream().noneMatch(layer.expr()::calls)
                    : eventRank > 0 && !picksWhole(layer)) {
                throw transformed(left);
            }
        }
        boolean isBatch = left.type().rank() > eventRank;
        if (!isBatch && IntStream.range(0, family.arguments().size()).anyMatch(family::varies)) {
            throw unscorable(term.span(), "this statement gives one value a density for each element of an argument");
        }
        List<Stmt> steps = new ArrayList<>();
        Expr value = code.let("variate", left, steps);
        List<Expr> arguments = family.arguments().stream()
                .map(a -> code.let("argument", a, steps))
                .toList();
        var placement = new LeftSide(variate, code, steps);
        // Events that are stretches of one vector are told apart by their first elements. An empty one has none.
        boolean isStretch = eventRank == 1
                && variate.variable().type().rank() == 1
                && variate.layers().stream().anyMatch(Pointwise::selects);
        List<Expr> counts = isStretch
                ? List.of(code.call("min", code.call("size", value), code.integer(1)))
                : isBatch ? List.of(code.call("size", value)) : List.of();
        steps.add(code.repeat(counts, pass -> {
            List<Expr> batch = isStretch ? List.of() : pass;
            List<Expr> own =
                    SplitDensity.concat(List.of(code.at(value, batch)), family.ofEvent(arguments, batch, code));
            Expr.Call event = family.isBuiltIn()
                    ? density.overloads().find(call.suffix().on(family.name()), own, code.span())
                    : new Expr.Call(call.callee(), own, false, code.span());
            if (event == null) {
                throw unscorable(term.span(), family.name() + " has no density for one observation");
            }
            List<Stmt> terms = new ArrayList<>(List.of(code.addToTarget(event)));
            if (term instanceof Stmt.Tilde tilde && tilde.truncation() != null) {
                terms.add(code.truncation(
                        tilde.family(),
                        event,
                        tilde.truncation().lower(),
                        tilde.truncation().upper()));
            }
            List<Expr> corner =
                    placement.indices(SplitDensity.concat(batch, Collections.nCopies(eventRank, code.integer(1))));
            List<Expr> positions = isStretch ? corner : corner.subList(0, corner.size() - eventRank);
            return place(variate.variable(), positions, code.block(terms), code);
        }));
        return code.block(steps);
    }

    private static boolean selects(Variate.Layer layer) {
        return layer.expr() instanceof Expr.Indexed || STRETCHES.stream().anyMatch(layer.expr()::calls);
    }

    /** Whether a layer leaves an event in the last dimensions of its variable. */
    private static boolean picksWhole(Variate.Layer layer) {
        return layer.expr() instanceof Expr.Indexed indexed
                ? indexed.indices().stream().skip(1).noneMatch(Index.Single.class::isInstance)
                        || indexed.indices().stream().allMatch(Index.Single.class::isInstance)
                : layer.expr() instanceof Expr.Promote
                        || layer.expr().children().get(0).type().rank() == 1;
    }

    /**
     * The one observation whose density, or else whose value, the nearest loop around a term reads. Outside loops,
     * the one whose density the term itself holds.
     */
    private Expr.@Nullable Indexed observationOfLoop(Stmt term) {
        List<Stmt> scopes = new ArrayList<>(dependencies.enclosing(term));
        scopes.removeIf(outer -> !Dependencies.isLoop(outer));
        Set<Variable> others = dependencies.direct(term);
        others.removeAll(observed);
        if (scopes.isEmpty()
                && term instanceof Stmt.Increment
                && Collections.disjoint(dependencies.closure(others), observed)) {
            scopes.add(term);
        }
        for (Stmt scope : scopes) {
            List<Expr> variates = new ArrayList<>();
            List<Expr> elements = new ArrayList<>();
            Trees.visitExpressions(List.of(scope), expr -> {
                if (expr.suffix().takesBar() && !isOfParameters(expr.children().get(0))) {
                    Expr variate = expr.children().get(0);
                    if (observed.contains(Trees.root(variate))) {
                        variates.add(variate instanceof Expr.Promote promoted ? promoted.value() : variate);
                    } else if (!Collections.disjoint(dependencies.of(List.of(variate)), observed)) {
                        throw transformed(variate);
                    }
                } else if (expr instanceof Expr.Indexed indexed && observed.contains(Trees.root(indexed))) {
                    elements.add(expr);
                }
            });
            List<Expr.@Nullable Indexed> found = new ArrayList<>();
            (variates.isEmpty() && scope != term ? elements : variates)
                    .forEach(element -> found.add(inScope(element, term)));
            Expr.Indexed first = found.isEmpty() ? null : found.get(0);
            if (first != null) {
                return found.stream().allMatch(other -> other != null && Coverage.same(first, other)) ? first : null;
            }
        }
        return null;
    }

    /** An element with as many of its leading indices as mean the same at the term; null if that is none. */
    private Expr.@Nullable Indexed inScope(Expr element, Stmt term) {
        if (!(element instanceof Expr.Indexed indexed)) {
            return null;
        } else if (!(indexed.base() instanceof Expr.Read)) {
            return inScope(indexed.base(), term);
        }
        List<Expr> positions = indexed.indices().stream()
                .takeWhile(index -> index instanceof Index.Single single
                        && Trees.reads(single.children()).stream().allMatch(v -> isSettledAt(v, term)))
                .map(index -> index.children().get(0))
                .toList();
        return positions.isEmpty()
                ? null
                : (Expr.Indexed) density.code(term.span()).at(indexed.base(), positions);
    }

    private boolean isSettledAt(Variable variable, Stmt term) {
        if (variable.origin() == Variable.Origin.DATA || variable.origin() == Variable.Origin.TRANSFORMED_DATA) {
            return true;
        }
        List<Stmt> definitions = dependencies.definitions(variable);
        Stmt first = definitions.get(0);
        List<Stmt> around = dependencies.enclosing(term);
        if (Dependencies.isLoop(first)) {
            return around.stream().anyMatch(outer -> outer == first);
        }
        return definitions.size() == 1
                && first.span().start() < term.span().start()
                && dependencies.enclosing(first).stream()
                        .allMatch(own -> around.stream().anyMatch(outer -> outer == own));
    }

    private static List<Expr> positions(Expr.Indexed element) {
        return element.children().subList(1, element.children().size());
    }

    private Stmt place(Variable variable, List<Expr> positions, Stmt terms, Code code) {
        Stmt.Declare score = scores.computeIfAbsent(variable, unused -> {
            List<Stmt> declared = new ArrayList<>();
            code.declare(
                    variable.name(),
                    Type.REAL,
                    density.declaration(variable).sized().sizes().subList(0, positions.size()),
                    declared);
            return (Stmt.Declare) declared.get(0);
        });
        if (score.variable().type().rank() != positions.size()) {
            throw unscorable(
                    code.span(), "this term and an earlier one divide " + variable + " into different observations");
        }
        return use.of(score, positions, terms, code);
    }

    /** Sends what statements add to the target to a score instead, with its constants. */
    private static Rewriter addTo(Expr score, Code code) {
        Expr before = code.choose(code.call("is_nan", score), code.real(0), score);
        return eachTerm(code, term -> code.assign(score, code.apply(before, ADD, term)));
    }

    /** Replaces each addition to the target by a use of the real that it adds, constants included. */
    static Rewriter eachTerm(Code code, Function<Expr, Stmt> use) {
        return new Rewriter() {
            @Override
            public Stmt statement(Stmt statement) {
                if (statement instanceof Stmt.Tilde tilde) {
                    Stmt own = statement(code.addToTarget(tilde.density()));
                    return tilde.truncation() == null
                            ? own
                            : code.block(
                                    List.of(own, statement(tilde.truncation().adjustment())));
                } else if (statement instanceof Stmt.Increment increment) {
                    Expr term = expression(increment.value());
                    return use.apply(term.type().isScalar() ? term : code.call("sum", term));
                }
                return super.statement(statement);
            }

            @Override
            public Expr expression(Expr written) {
                Expr expr = super.expression(written);
                return expr instanceof Expr.Call call
                        ? new Expr.Call(call.callee(), call.arguments(), false, call.span())
                        : expr;
            }
        };
    }

    private static ModelException transformed(Expr variate) {
        return unscorable(
                variate.span(),
                "this is the density of " + Diagnostic.quote(variate.span()) + ", not of the observations themselves");
    }

    private static ModelException unscorable(Span span, String reason) {
        return Diagnostic.error(
                span,
                "cannot score each observation: " + reason
                        + "\nGenerate the log density of each as log_lik, as in log_lik[n] = normal_lpdf(y[n] | ...).");
    }
}
