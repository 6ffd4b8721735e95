package org.kemiri.internal.model.derive;

import static org.kemiri.internal.model.tree.Operator.ADD;
import static org.kemiri.internal.model.tree.Operator.AND;
import static org.kemiri.internal.model.tree.Operator.EQUAL;
import static org.kemiri.internal.model.tree.Operator.LESS;
import static org.kemiri.internal.model.tree.Operator.MULTIPLY;
import static org.kemiri.internal.model.tree.Operator.NOT;
import static org.kemiri.internal.model.tree.Operator.SUBTRACT;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.analysis.Dependencies;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.analysis.Support;
import org.kemiri.internal.model.analysis.Variate;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Rewriter;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.Variable;

/**
 * Draws from a {@link Region} that is a sum over paths, each of which holds one density of every element: a forward
 * algorithm, or any nest of mixtures.
 *
 * <p>With 0 in place of an element's log densities, the region is the marginal of the other elements. So the elements are
 * drawn in the order of their first mention. The region runs once for each call on the present element, with that call
 * alone switched on, which gives the call's weight. One is chosen, and draws. The weights must sum to the marginal, which
 * holds only if the region has this form.
 */
final class Paths {
    /** The log density of the call that is switched on. It is not 0, so that a power of a density shows. */
    private static final double ON = 1;

    private final Region region;
    private final SplitDensity density;
    private final Code code;
    private final Map<Variable, Variable> variates = new LinkedHashMap<>();

    private Paths(Region region, SplitDensity density) {
        this.region = region;
        this.density = density;
        this.code = region.code;
        for (Variable outcome : region.outcomes) {
            Type type = code.at(code.read(outcome), region.indices(outcome)).type();
            variates.put(outcome, new Variable(outcome.name(), type, Variable.Origin.LOCAL, false, outcome.span()));
        }
    }

    /** Null if the text shows that the region has another form, or if it is about one number. */
    static @Nullable Paths of(Region region, SplitDensity density) {
        var paths = new Paths(region, density);
        boolean isOneNumber = paths.variates.size() == 1
                && paths.variates.values().iterator().next().type().isScalar();
        boolean sums = region.expressions().stream()
                .anyMatch(expr ->
                        Stream.of("log_sum_exp", "log_mix", "hmm_marginal").anyMatch(expr::calls)
                                || (expr.calls("exp") && region.isTainted(expr)));
        return sums && !isOneNumber && paths.hasTheForm() ? paths : null;
    }

    private List<Stmt> on(Map<Variable, Variable> open) {
        return new Categories(open.values(), density.overloads()).statements(region.on(open));
    }

    /**
     * Whether the densities read earlier elements of an outcome, and the first has none of its own, so that it must come
     * from the data file.
     */
    boolean needsStart(Variable outcome) {
        Variable own = Objects.requireNonNull(variates.get(outcome));
        List<Expr> lefts = new ArrayList<>();
        List<Expr> places = new ArrayList<>();
        Trees.visitExpressions(on(variates), expr -> {
            if (variate(expr) != null && Trees.root(expr.children().get(0)) == own) {
                lefts.add(expr.children().get(0));
            } else if (expr instanceof Expr.Indexed && Trees.root(expr) == own) {
                places.add(expr);
            }
        });
        places.removeAll(lefts);
        return own.type().rank() == 1
                && !places.isEmpty()
                && Censoring.mentions(on(variates), own) == lefts.size() + places.size()
                && lefts.stream()
                        .allMatch(left ->
                                left.children().size() == 2 && left.children().get(1) instanceof Expr.Read)
                && places.stream()
                        .allMatch(place -> place.type().isScalar()
                                && place.children().get(1).calls("subtract")
                                && Support.number(place.children()
                                                        .get(1)
                                                        .children()
                                                        .get(1))
                                                .orElse(0)
                                        > 0);
    }

    private boolean hasTheForm() {
        List<Stmt> statements = on(variates);
        Set<Variable> moving = new Dependencies(statements).dependents(variates.values());
        Map<Variable, Set<Integer>> ranks = new HashMap<>();
        List<Stmt> all = new ArrayList<>();
        Trees.visit(statements, all::add);
        return all.stream()
                        .allMatch(statement -> Trees.expressions(statement).stream()
                                .allMatch(expr -> Trees.nested(statement).isEmpty()
                                        ? isOpen(expr, ranks)
                                        : Collections.disjoint(Trees.reads(List.of(expr)), moving)))
                && ranks.size() == variates.size()
                && ranks.values().stream().allMatch(own -> own.size() == 1);
    }

    /** Whether an expression always runs its calls, and reads no int that may not be drawn yet. A real would be NaN. */
    private boolean isOpen(Expr expr, Map<Variable, Set<Integer>> ranks) {
        Variate variate = variate(expr);
        if (variate != null) {
            Expr left = expr.children().get(0);
            EventSampler family = sampler((Expr.Call) expr);
            ranks.computeIfAbsent(variate.variable(), v -> new HashSet<>())
                    .add(left.type().rank());
            return !family.isPeriodic()
                    && !family.takesTotal()
                    && (left.type().rank() > family.eventRank()
                            || IntStream.range(0, family.arguments().size()).noneMatch(family::varies));
        } else if (expr instanceof Expr.Conditional
                || expr instanceof Expr.Logical
                || expr.type().isIntegral()) {
            return Collections.disjoint(Trees.reads(List.of(expr)), variates.values());
        }
        return expr.children().stream().allMatch(child -> isOpen(child, ranks));
    }

    /** The left side, if this is a call of a density on an outcome. */
    private @Nullable Variate variate(Expr expr) {
        Variate variate = expr instanceof Expr.Call call && call.suffix().isDensity()
                ? density.variate(call, variates::containsValue)
                : null;
        return variate != null
                        && variates.containsValue(variate.variable())
                        && variate.layers().stream().noneMatch(Variate.Layer::isArithmetic)
                ? variate
                : null;
    }

    private EventSampler sampler(Expr.Call call) {
        return EventSampler.of(new Stmt.Tilde(Suffix.stem(call.callee().name()), call, null, call.span()), code);
    }

    /** The body of a function that gives the log of the total mass. */
    List<Stmt> mass() {
        List<Stmt> body = declarations(region.outcomes);
        body.addAll(hooked(region.outcomes, (call, steps) -> code.real(0)));
        body.add(new Stmt.Return(code.read(region.sum), code.span()));
        return body;
    }

    /** The body of a function that draws one outcome's event, given the outcomes before it.
     *
     * @param start null unless it {@link #needsStart}
     */
    List<Stmt> draw(Variable outcome, @Nullable Expr start) {
        List<Variable> open = region.outcomes.subList(region.outcomes.indexOf(outcome), region.outcomes.size());
        List<Stmt> body = declarations(open);
        var search = new Search(outcome, body);
        if (start != null) {
            body.add(code.assign(code.read(search.variate), code.at(start, region.indices(outcome))));
        }
        List<Stmt> pass = new ArrayList<>(List.of(code.assign(search.seen, 0)));
        pass.addAll(hooked(open, search::hook));
        pass.add(search.afterPass());
        body.add(new Stmt.While(search.goesOn, code.block(pass), code.span()));
        // Padding, which no call reaches, needs a value that its declaration allows.
        Limits limits = Limits.of(density.declaration(outcome));
        Expr event = code.read(search.variate);
        body.add(code.repeat(sizes(outcome), at -> {
            Expr padding = limits.present().isEmpty()
                    ? code.integer(0)
                    : Limits.at(limits.present().get(0), SplitDensity.concat(region.indices(outcome), at), code);
            return code.when(
                    Substitution.isUnset(code.at(event, at), code), code.assign(code.at(event, at), padding), null);
        }));
        body.add(new Stmt.Return(event, code.span()));
        return body;
    }

    private List<Expr> sizes(Variable outcome) {
        List<Expr> sizes = density.declaration(outcome).sized().sizes();
        return sizes.subList(region.indices(outcome).size(), sizes.size());
    }

    private List<Stmt> declarations(List<Variable> outcomes) {
        List<Stmt> declarations = new ArrayList<>();
        for (Variable outcome : outcomes) {
            Variable variate = Objects.requireNonNull(variates.get(outcome));
            declarations.add(new Stmt.Declare(variate, Sized.of(variate.type(), sizes(outcome)), null, code.span()));
        }
        return declarations;
    }

    /** The region's statements, in which a hook gives the value of each call on these outcomes, and may add steps before it. */
    private List<Stmt> hooked(List<Variable> outcomes, BiFunction<Expr.Call, List<Stmt>, Expr> hook) {
        Map<Variable, Variable> open = new HashMap<>(variates);
        open.keySet().retainAll(outcomes);
        return hookedIn(on(open), hook);
    }

    private List<Stmt> hookedIn(List<Stmt> statements, BiFunction<Expr.Call, List<Stmt>, Expr> hook) {
        List<Stmt> result = new ArrayList<>();
        var hoisting = new Rewriter() {
            @Override
            public Expr expression(Expr expr) {
                return variate(expr) == null ? super.expression(expr) : hook.apply((Expr.Call) expr, result);
            }
        };
        for (Stmt statement : statements) {
            result.add(
                    Trees.nested(statement).isEmpty()
                            ? hoisting.statement(statement)
                            : Trees.mapNested(statement, inner -> hookedIn(inner, hook)));
        }
        return result;
    }

    /** The state of the passes that draw one outcome. */
    private final class Search {
        final Variable variate;
        final Expr goesOn;

        /** The calls on the present element that this pass has met. */
        final Expr seen;

        /** Counts the elements. Each has the number of its own turn in {@link #turns}, or a negative one before that. */
        private final Expr turn;

        private final Expr turns;
        private final Expr isPicked;

        /** The call that is switched on, or 0 for all. */
        private final Expr only;

        private final Expr chosen;
        private final Expr draws;
        private final Expr marginal;
        private final Expr weights;

        Search(Variable outcome, List<Stmt> body) {
            variate = Objects.requireNonNull(variates.get(outcome));
            turns = code.declare("turns", Type.INT, sizes(outcome), body);
            goesOn = counter("goes_on", 1, body);
            turn = counter("turn", 1, body);
            seen = counter("seen", 0, body);
            isPicked = counter("is_picked", 0, body);
            only = counter("only", 0, body);
            chosen = counter("chosen", 0, body);
            draws = counter("draws", 0, body);
            marginal = code.declare("marginal", Type.REAL, List.of(), body);
            weights = code.declare("weights", Type.REAL, List.of(), body);
        }

        private Expr counter(String name, int start, List<Stmt> body) {
            Expr counter = code.declare(name, Type.INT, List.of(), body);
            body.add(code.assign(counter, start));
            return counter;
        }

        Expr hook(Expr.Call call, List<Stmt> before) {
            Variate left = Objects.requireNonNull(variate(call));
            if (left.variable() != variate) {
                return code.real(0);
            }
            Expr value = code.declare("call", Type.REAL, List.of(), before);
            List<Stmt> steps = new ArrayList<>();
            var side = new LeftSide(left, code, steps);
            Expr own = code.at(
                    turns,
                    side.indices(
                            Collections.nCopies(call.arguments().get(0).type().rank(), code.integer(1))));
            steps.add(code.when(
                    code.apply(code.apply(NOT, isPicked), AND, code.apply(own, LESS, 1)),
                    code.block(code.assign(own, turn), code.assign(isPicked, 1)),
                    null));
            Expr isOn = code.apply(seen, EQUAL, only);
            Expr switched = code.choose(isOn, code.real(ON), code.real(Double.NEGATIVE_INFINITY));
            Stmt present = code.block(
                    code.count(seen),
                    code.assign(value, code.choose(only, switched, code.real(0))),
                    code.when(code.apply(draws, AND, isOn), drawFrom(call, side), null));
            Stmt other = code.assign(value, code.choose(code.apply(own, LESS, 1), code.real(0), call));
            steps.add(code.when(code.apply(own, EQUAL, turn), present, other));
            before.add(code.block(steps));
            return value;
        }

        private Stmt drawFrom(Expr.Call call, LeftSide side) {
            Code at = density.code(call.span());
            EventSampler family = sampler(call);
            Expr left = call.arguments().get(0);
            List<Stmt> steps = new ArrayList<>();
            List<Expr> arguments = family.arguments().stream()
                    .map(a -> at.let("argument", a, steps))
                    .toList();
            steps.add(at.repeat(
                    left.type().rank() > family.eventRank() ? List.of(at.call("size", left)) : List.of(), batch -> {
                        List<Stmt> own = new ArrayList<>();
                        Expr event = at.at(left, batch);
                        Expr drawn = at.let(
                                "draw",
                                family.draw(event, family.ofEvent(arguments, batch, at), at, density.overloads()),
                                own);
                        own.add(at.repeat(
                                DrawWriter.sizes(event, at),
                                inner -> at.assign(
                                        at.at(at.read(variate), side.indices(SplitDensity.concat(batch, inner))),
                                        at.at(drawn, inner))));
                        return at.block(own);
                    }));
            return at.block(steps);
        }

        /** An element's passes are the marginal, each call alone (or, after a lone call, none), and the draw. */
        Stmt afterPass() {
            Expr sum = code.read(region.sum);
            Stmt next =
                    code.block(code.count(turn), code.assign(isPicked, 0), code.assign(only, 0), code.assign(draws, 0));
            Stmt begin = code.block(
                    code.assign(marginal, sum),
                    code.assign(weights, 0),
                    code.assign(only, 1),
                    code.assign(goesOn, isPicked));
            List<Stmt> weigh = new ArrayList<>();
            Expr share = code.call("exp", code.apply(code.apply(sum, SUBTRACT, marginal), SUBTRACT, ON));
            Expr weight = code.let("weight", code.call("fmax", share, 0.0), weigh);
            weigh.add(code.assign(weights, code.apply(weights, ADD, weight)));
            Expr threshold = code.apply(code.call("uniform_rng", 0, 1), MULTIPLY, weights);
            weigh.add(code.when(code.apply(threshold, LESS, weight), code.assign(chosen, only), null));
            Stmt notPaths = Refusal.fatal(
                    code,
                    "Check that each path counts each value once",
                    "these terms are not a sum over paths that each hold one density of each element of " + variate);
            Stmt settle = code.block(
                    code.when(
                            code.unless(code.call("abs", code.apply(weights, SUBTRACT, 1)), LESS, 1e-6),
                            notPaths,
                            null),
                    code.assign(only, chosen),
                    code.assign(draws, 1));
            weigh.add(code.when(code.apply(only, LESS, code.call("max", seen, 2)), code.count(only), settle));
            return code.when(draws, next, code.when(only, code.block(weigh), begin));
        }
    }
}
