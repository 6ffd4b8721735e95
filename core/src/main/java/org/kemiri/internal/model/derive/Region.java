package org.kemiri.internal.model.derive;

import static org.kemiri.internal.model.tree.Operator.ADD;
import static org.kemiri.internal.model.tree.Operator.GREATER;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.analysis.Coverage;
import org.kemiri.internal.model.analysis.Dependencies;
import org.kemiri.internal.model.analysis.Slicer;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.analysis.Support;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.code.Indexing;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Index;
import org.kemiri.internal.model.tree.Rewriter;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.Variable;
import org.kemiri.internal.model.tree.Variable.Origin;

/** Statements whose terms, together, are the log density of one part of each of some simulated variables: its event. */
final class Region {
    final List<Variable> outcomes;
    final List<Stmt> terms;
    final Code code;

    /** The statements that the terms need, in which each term adds to {@link #sum}. */
    final List<Stmt> statements = new ArrayList<>();

    final Variable sum;

    /** Whether the terms read what earlier passes of their loop have made of earlier events. */
    boolean carriesState;

    private final SplitDensity density;
    private final Dependencies dependencies;
    private final Set<Variable> tainted;
    private final List<Stmt> written;
    private final Set<Variable> defined = new HashSet<>();
    private final Map<Variable, List<Expr>> events = new HashMap<>();

    private Region(List<Stmt> around, List<Stmt> terms, List<Variable> outcomes, SplitDensity density) {
        this.outcomes = outcomes;
        this.terms = terms;
        this.density = density;
        this.dependencies = density.dependencies();
        this.code = density.code(terms.get(0).span());
        this.sum = new Variable("log_density", Type.REAL, Origin.LOCAL, false, code.span());
        this.tainted = dependencies.dependents(outcomes);
        Set<Variable> needed = needed();
        int first = 0;
        while (!matters(around.get(first), needed)) {
            first++;
        }
        this.written = around.subList(first, around.size());
    }

    /** Null unless all that the terms make of the outcomes is computed among these statements. */
    static @Nullable Region of(
            List<Stmt> around, List<Stmt> terms, List<Variable> outcomes, SplitDensity density, boolean isWholeBody) {
        var region = new Region(around, terms, outcomes, density);
        if (!region.gather(isWholeBody) || !outcomes.stream().allMatch(region::findEvent)) {
            return null;
        }
        region.requireOwnVariates();
        return region;
    }

    private Set<Variable> needed() {
        Set<Variable> needed = new LinkedHashSet<>();
        terms.forEach(term -> needed.addAll(dependencies.of(term)));
        return needed;
    }

    private boolean matters(Stmt statement, Set<Variable> needed) {
        Variable variable = Dependencies.defined(statement);
        return terms.stream().anyMatch(term -> term == statement)
                || (needed.contains(variable) && tainted.contains(variable))
                || (Dependencies.jumpsOut(statement) && !Collections.disjoint(dependencies.of(statement), outcomes))
                || Trees.nested(statement).stream().anyMatch(inner -> matters(inner, needed));
    }

    /** Whether it lies in a branch of which the other gives the outcomes a distribution too. */
    boolean isConditional() {
        return dependencies.enclosing(first()).stream()
                .anyMatch(outer -> outer instanceof Stmt.If branch
                        && branch.ifFalse() != null
                        && Trees.nested(branch).stream().allMatch(this::readsOutcomes));
    }

    private boolean readsOutcomes(Stmt statement) {
        return Trees.expressions(statement).stream().anyMatch(this::isTainted)
                || Trees.nested(statement).stream().anyMatch(this::readsOutcomes);
    }

    /** The statement before which the event can be drawn. */
    Stmt first() {
        return written.get(0);
    }

    private boolean gather(boolean isWholeBody) {
        Set<Variable> needed = needed();
        Set<Stmt> inside = Collections.newSetFromMap(new IdentityHashMap<>());
        Trees.visit(isWholeBody ? SplitDensity.concat(density.transformedData(), written) : written, inside::add);
        statements.add(new Stmt.Declare(sum, Sized.of(Type.REAL, List.of()), code.real(0), code.span()));
        for (Variable variable : needed) {
            if (!isWholeBody && isState(variable, inside)) {
                carriesState = true;
                continue;
            } else if (!isWholeBody && isOfThePast(variable, inside)) {
                continue;
            }
            for (Stmt definition : tainted.contains(variable) ? dependencies.definitions(variable) : List.<Stmt>of()) {
                if (inside.contains(definition)) {
                    continue;
                } else if (!(definition instanceof Stmt.Declare declare)
                        || declare.initial() != null
                        || variable.type().isIntegral()) {
                    return false;
                }
                // Room that is declared outside. If it carried a value from pass to pass, the density would be NaN.
                statements.add(Slicer.unconstrained((Stmt.Declare) definition));
            }
        }
        if (isWholeBody) {
            List<Variable> stale = needed.stream()
                    .filter(variable -> tainted.contains(variable) && variable.origin() == Origin.TRANSFORMED_DATA)
                    .toList();
            statements.addAll(new Slicer(dependencies.closure(stale)).slice(density.transformedData()));
        }
        var slicer = new Slicer(needed);
        terms.forEach(term -> slicer.put(term, summed(term)));
        List<Stmt> slice = slicer.slice(written);
        boolean jumps = slice.stream().anyMatch(Dependencies::jumpsOut);
        statements.addAll(jumps ? List.of(code.repeat(code.integer(1), once -> code.block(slice))) : slice);
        Trees.visit(statements, statement -> defined.add(Dependencies.defined(statement)));
        return true;
    }

    /**
     * Whether a variable starts outside, and each pass of a loop updates it with what it has seen, as a filter does. It may
     * start from a first real value: if that is not drawn yet, it is NaN.
     */
    private boolean isState(Variable variable, Set<Stmt> inside) {
        List<Stmt> definitions = dependencies.definitions(variable);
        List<Stmt> outside = definitions.stream()
                .filter(definition -> !inside.contains(definition))
                .toList();
        return tainted.contains(variable)
                && outside.size() < definitions.size()
                && outside.stream()
                        .anyMatch(start -> !(start instanceof Stmt.Declare declare) || declare.initial() != null)
                && outside.stream()
                        .flatMap(start -> Trees.expressions(start).stream())
                        .allMatch(value -> readsOnlyFirst(value, variable))
                && outside.stream().allMatch(start -> Collections.disjoint(dependencies.ofControl(start), outcomes))
                && dependencies.enclosing(first()).stream().anyMatch(Stmt.For.class::isInstance);
    }

    /** Whether a variable is computed beforehand, from earlier values alone, as a GARCH model's variances are. */
    private boolean isOfThePast(Variable variable, Set<Stmt> inside) {
        List<Stmt> definitions = dependencies.closure(List.of(variable)).stream()
                .filter(tainted::contains)
                .flatMap(source -> dependencies.definitions(source).stream())
                .toList();
        List<Expr> places = new ArrayList<>();
        definitions.forEach(definition -> Trees.expressions(definition)
                .forEach(expr -> outcomes.forEach(outcome -> collect(expr, outcome, places))));
        return !places.isEmpty()
                && definitions.stream().noneMatch(inside::contains)
                && places.stream().allMatch(place -> place.type() == Type.REAL && isLag(place))
                && dependencies.enclosing(first()).stream().anyMatch(Stmt.For.class::isInstance);
    }

    private boolean readsOnlyFirst(Expr expr, Variable state) {
        if (expr instanceof Expr.Read read) {
            return read.variable() == state || !isTainted(expr);
        }
        List<Expr> indices = leadingIndices(expr);
        return (expr.type() == Type.REAL
                        && outcomes.contains(Trees.root(expr))
                        && indices.size() == 1
                        && Support.number(indices.get(0)).orElse(0) == 1)
                || expr.children().stream().allMatch(child -> readsOnlyFirst(child, state));
    }

    private Stmt summed(Stmt statement) {
        Code at = density.code(statement.span());
        if (statement instanceof Stmt.Tilde tilde) {
            Expr.Call call = tilde.density();
            Stmt term = summed(at.addToTarget(new Expr.Call(call.callee(), call.arguments(), false, call.span())));
            return tilde.truncation() == null
                    ? term
                    : at.block(term, summed(tilde.truncation().adjustment()));
        } else if (statement instanceof Stmt.Increment increment) {
            Expr value = increment.value().type().isScalar() ? increment.value() : at.call("sum", increment.value());
            return at.assign(at.read(sum), at.apply(at.read(sum), ADD, value));
        }
        return Trees.mapNested(
                statement, inner -> inner.stream().map(this::summed).toList());
    }

    List<Expr> expressions() {
        List<Expr> expressions = new ArrayList<>();
        Trees.visitExpressions(statements, expressions::add);
        return expressions;
    }

    /**
     * A density of {@code log(y)} or {@code sum(y)} is right for the posterior with no Jacobian, but is then no density of
     * {@code y}. And inside a mixture, the constants that {@code _lupdf} drops would be weights.
     */
    private void requireOwnVariates() {
        boolean hasJacobian = terms.stream()
                .anyMatch(term -> term instanceof Stmt.Increment
                        && dependencies.of(term).stream().noneMatch(SplitDensity::isParameter));
        for (Expr expr : expressions()) {
            if (!(expr instanceof Expr.Call call) || !call.suffix().takesBar()) {
                continue;
            }
            Expr left = call.arguments().get(0);
            if (call.unnormalised()) {
                throw Refusal.at(
                        call.span(),
                        "this density drops its constants inside a larger term",
                        "Write _lpdf or _lpmf for it");
            } else if (!hasJacobian && !density.dependsOnParameters(left) && !isLinear(left, new HashSet<>())) {
                String text = Diagnostic.quote(left.span());
                throw Refusal.at(
                        call.span(),
                        "the left side, " + text + ", is computed from " + outcomes.get(0)
                                + " in a way that cannot be undone",
                        "Compute it beforehand and pass it as data");
            }
        }
    }

    private boolean isLinear(Expr expr, Set<Variable> seen) {
        List<Expr> moving = expr.children().stream().filter(this::isTainted).toList();
        if (expr instanceof Expr.Read read && isTainted(read)) {
            return !seen.add(read.variable())
                    || dependencies.definitions(read.variable()).stream()
                            .flatMap(definition -> definition instanceof Stmt.Declare declare
                                    ? Stream.ofNullable(declare.initial())
                                    : Trees.expressions(definition).stream())
                            .allMatch(value -> isLinear(value, seen));
        }
        boolean isSimple = !(expr instanceof Expr.Call)
                || (moving.size() == 1
                        && Stream.of(
                                        "add",
                                        "subtract",
                                        "minus",
                                        "multiply",
                                        "divide",
                                        "transpose",
                                        "to_vector",
                                        "to_row_vector",
                                        "to_array_1d",
                                        "segment",
                                        "head",
                                        "tail",
                                        "row",
                                        "col")
                                .anyMatch(expr::calls));
        return moving.isEmpty() || (isSimple && moving.stream().allMatch(part -> isLinear(part, seen)));
    }

    boolean isTainted(Expr expr) {
        return !Collections.disjoint(Trees.reads(List.of(expr)), tainted);
    }

    /** The event is what the indices that all mentions share pick out. Earlier elements of a series are arguments. */
    private boolean findEvent(Variable outcome) {
        List<Expr> places = new ArrayList<>();
        Trees.visit(
                statements, statement -> Trees.expressions(statement).forEach(expr -> collect(expr, outcome, places)));
        List<Expr> current = places.stream().filter(place -> !isLag(place)).toList();
        List<Expr> shared = null;
        for (Expr place : current.isEmpty() ? places : current) {
            List<Expr> own = leadingIndices(place);
            int length = 0;
            while (length < own.size()
                    && !isTainted(own.get(length))
                    && Collections.disjoint(Trees.reads(List.of(own.get(length))), defined)
                    && (shared == null
                            || (length < shared.size() && Coverage.same(shared.get(length), own.get(length))))) {
                length++;
            }
            shared = own.subList(0, length);
        }
        events.put(outcome, shared == null ? List.of() : shared);
        return shared != null && outcome.type().isNumeric();
    }

    private static void collect(Expr expr, Variable outcome, List<Expr> places) {
        if (Trees.root(expr) == outcome && !(expr instanceof Expr.Promote)) {
            places.add(expr);
        } else {
            expr.children().forEach(child -> collect(child, outcome, places));
        }
    }

    private boolean isLag(Expr place) {
        List<Expr> indices = leadingIndices(place);
        return place.type().isScalar()
                && indices.size() == 1
                && indices.get(0).calls("subtract")
                && Support.number(indices.get(0).children().get(1)).orElse(0) > 0
                && Collections.disjoint(Trees.reads(indices), defined);
    }

    /** The single indices with which a place begins. */
    private static List<Expr> leadingIndices(Expr place) {
        if (!(place instanceof Expr.Indexed indexed)) {
            return List.of();
        }
        List<Expr> indices = new ArrayList<>(leadingIndices(indexed.base()));
        if (indices.size() + indexed.base().type().rank()
                        == Objects.requireNonNull(Trees.root(place)).type().rank()
                && isSingle(indexed.base())) {
            indexed.indices().stream()
                    .takeWhile(Index.Single.class::isInstance)
                    .forEach(index -> indices.add(index.children().get(0)));
        }
        return indices;
    }

    private static boolean isSingle(Expr place) {
        return !(place instanceof Expr.Indexed indexed)
                || (indexed.indices().stream().allMatch(Index.Single.class::isInstance) && isSingle(indexed.base()));
    }

    /** Whether each pass of a loop has events of its own. */
    boolean movesWith(Stmt loop) {
        Set<Variable> moving = new HashSet<>();
        Trees.visit(List.of(loop), statement -> moving.add(Dependencies.defined(statement)));
        Set<Variable> own = dependencies.dependents(
                loop instanceof Stmt.For counted
                        ? List.of(counted.variable())
                        : moving.stream().filter(Objects::nonNull).toList());
        return events.values().stream().noneMatch(indices -> Collections.disjoint(Trees.reads(indices), own));
    }

    /** The indices of an outcome's event. */
    List<Expr> indices(Variable outcome) {
        return Objects.requireNonNull(events.get(outcome));
    }

    /** The statements, with each outcome's event read from the variable that is given for it. */
    List<Stmt> on(Map<Variable, Variable> variates) {
        return new Rewriter() {
            @Override
            public Expr expression(Expr expr) {
                Variable root = Trees.root(expr);
                Variable variate = root == null || expr instanceof Expr.Promote ? null : variates.get(root);
                if (root == null || variate == null) {
                    return super.expression(expr);
                }
                List<Expr> event = indices(root);
                List<Expr> own = leadingIndices(expr);
                if (!Coverage.same(event, own.subList(0, Math.min(own.size(), event.size())))) {
                    // As an argument, a lag is read even in a pass that has none.
                    Expr nothing = expr.type() == Type.INT ? code.integer(0) : code.real(0);
                    return code.choose(code.apply(own.get(0), GREATER, 0), expr, nothing);
                }
                if (!(expr instanceof Expr.Indexed indexed)) {
                    return new Expr.Read(variate, expr.span());
                }
                int outer = leadingIndices(indexed.base()).size();
                if (outer >= event.size()) {
                    return super.expression(expr);
                }
                List<Index> rest = Trees.mapIndices(
                        indexed.indices()
                                .subList(event.size() - outer, indexed.indices().size()),
                        this::expression);
                Expr whole = new Expr.Read(variate, expr.span());
                return rest.isEmpty() ? whole : Indexing.of(whole, rest, expr.span());
            }
        }.statements(statements);
    }
}
