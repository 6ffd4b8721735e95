package org.kemiri.internal.model.predict;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.analysis.Dependencies;
import org.kemiri.internal.model.analysis.Slicer;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.builtin.Operation;
import org.kemiri.internal.model.tree.Constraint;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Index;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.Rewriter;
import org.kemiri.internal.model.tree.SizedType;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.Variable;

/**
 * Finds a program's summaries of rows and groups: reductions, sizes used as numbers, the first or last of the rows, and
 * whatever a loop over them has accumulated. What only looks back along the rows, as a lag does, is none. A model
 * with named axes marks its own.
 */
final class Aggregates {

    private final AxisInference extents;
    private final Dependencies dependencies;
    private final Axes axes;
    private final Bookkeeping bookkeeping;

    /** All that the density depends on. */
    private final Set<Variable> inDensity;

    /** All that the arguments of its distributions, and its values for each row or group, depend on. */
    private final Set<Variable> structural;

    /** All that the sizes of the parameters depend on. */
    private final Set<Variable> shaping;

    private final Map<Expr, Aggregate> byIdentity = new IdentityHashMap<>();
    private final Map<Stmt, List<Aggregate>> byStatement = new IdentityHashMap<>();

    private final SummaryKeys keys;

    /** @param scores variables that stand in for the target */
    Aggregates(ModelTree program, Axes axes, Set<Variable> scores) {
        List<Stmt> statements = program.statements();
        this.axes = axes;
        this.dependencies = new Dependencies(statements);
        this.extents = new AxisInference(axes.open(), statements, dependencies);
        this.keys = new SummaryKeys(extents, dependencies);
        this.bookkeeping = new Bookkeeping(
                statements,
                dependencies,
                this::isRowwise,
                (container, dimension) ->
                        axes.rows.contains(extents.of(container).get(dimension)));
        List<Stmt> computed = new ArrayList<>();
        Trees.visit(program.transformedData(), computed::add);
        Trees.visit(SplitDensity.concat(program.transformedParameters(), program.model()), computed::add);
        inDensity = dependencies.closure(scores);
        computed.stream().filter(Aggregates::isTerm).forEach(term -> inDensity.addAll(dependencies.of(term)));
        shaping = new HashSet<>();
        program.parameters()
                .forEach(parameter ->
                        shaping.addAll(dependencies.of(parameter.sized().sizes())));
        Set<Variable> seeds = new HashSet<>(shaping);
        boolean areMarked = axes.roles.named() != null;
        for (Stmt statement : computed) {
            if (!areMarked && matters(statement)) {
                values(statement).forEach(value -> seed(value, isRowwise(statement), seeds));
            }
        }
        structural = dependencies.closure(seeds);
        structural.removeAll(scores);
        Trees.visit(program.generatedQuantities(), computed::add);
        computed.forEach(areMarked ? this::findMarked : this::search);
    }

    /** Those that a statement holds itself. */
    List<Aggregate> in(Stmt statement) {
        return byStatement.getOrDefault(statement, List.of());
    }

    boolean isStructural(Variable variable) {
        return structural.contains(variable);
    }

    @Nullable
    Aggregate at(Expr expr) {
        return byIdentity.get(expr);
    }

    AxisInference extents() {
        return extents;
    }

    static boolean isTerm(Stmt statement) {
        return statement instanceof Stmt.Tilde || statement instanceof Stmt.Increment;
    }

    private boolean matters(Stmt statement) {
        List<Stmt> nested = Trees.nested(statement);
        return nested.isEmpty()
                ? isTerm(statement) || inDensity.contains(Dependencies.defined(statement))
                : nested.stream().anyMatch(this::matters);
    }

    private boolean isRowwise(Stmt statement) {
        Variable defined = Dependencies.defined(statement);
        return (defined != null && !AxisInference.present(extents.of(defined)).isEmpty())
                || dependencies.enclosing(statement).stream()
                        .anyMatch(outer -> !extents.of(outer).equals(AxisInference.NONE));
    }

    /** Whether what lies inside an expression shapes the distribution of single rows or groups. */
    private boolean opens(Expr expr) {
        return expr.suffix().takesBar()
                || !AxisInference.present(extents.of(expr)).isEmpty();
    }

    private void seed(Expr expr, boolean isStructural, Set<Variable> seeds) {
        boolean inner = isStructural || opens(expr);
        if (inner && expr instanceof Expr.Read read) {
            seeds.add(read.variable());
        }
        expr.children().forEach(child -> seed(child, inner, seeds));
    }

    /** What a statement reads, apart from sizes and bounds. */
    private static List<Expr> values(Stmt statement) {
        if (statement instanceof Stmt.Declare declare) {
            return Stream.ofNullable(declare.initial()).toList();
        }
        if (!(statement instanceof Stmt.Assign assign)) {
            return Trees.expressions(statement);
        }
        List<Expr> values = new ArrayList<>(List.of(assign.value()));
        for (Expr place = assign.place(); place instanceof Expr.Indexed indexed; place = indexed.base()) {
            indexed.indices().forEach(index -> values.addAll(index.children()));
        }
        return values;
    }

    private void findMarked(Stmt statement) {
        for (Expr whole : Trees.expressions(statement)) {
            Trees.visit(whole, expr -> {
                if (expr instanceof Expr.Call call
                        && call.callee() instanceof Operation marked
                        && marked.key() != null) {
                    List<Expr> sizes = call.arguments()
                            .subList(
                                    call.arguments().size() - expr.type().rank(),
                                    call.arguments().size());
                    var stored = new SizedType.Leaf(expr.type(), sizes, Constraint.Structure.NONE);
                    note(new Aggregate(marked.key(), expr, Set.of(), List.of(), stored, true, false, true), statement);
                }
            });
        }
    }

    private void note(Aggregate summary, Stmt statement) {
        byStatement.computeIfAbsent(statement, unused -> new ArrayList<>()).add(summary);
        byIdentity.put(summary.expr(), summary);
    }

    private void search(Stmt statement) {
        Variable defined = Dependencies.defined(statement);
        boolean matters = matters(statement);
        boolean isStructural = matters && (isRowwise(statement) || structural.contains(defined));
        values(statement).forEach(value -> search(value, statement, matters, isStructural));
        if (defined != null) {
            keys.define(defined, statement);
        }
    }

    private void search(Expr expr, Stmt statement, boolean matters, boolean isStructural) {
        Set<String> summed = summed(expr, statement);
        boolean inner = isStructural || (matters && opens(expr));
        if (!summed.isEmpty() && (!bookkeeping.contains(expr) || shaping.contains(Dependencies.defined(statement)))) {
            add(expr, statement, summed, inner, expr instanceof Expr.Promote);
        }
        if (expr.type() == Type.INT
                && (expr.calls("multiply") || expr.calls("divide"))
                && !bookkeeping.contains(expr)) {
            expr.children().forEach(factor -> addIfCount(factor, statement, inner));
        }
        for (Expr child : expr.isMeasure() ? List.<Expr>of() : expr.children()) {
            search(child, statement, matters, inner);
        }
    }

    /** A size is a number in {@code sum(k) %/% N} too, though it stays an int. */
    private void addIfCount(Expr factor, Stmt statement, boolean isStructural) {
        boolean isSize = factor.isMeasure()
                || (factor instanceof Expr.Read read && read.variable().origin() == Variable.Origin.DATA);
        if (isSize && !extents.counted(factor).equals(AxisInference.NONE)) {
            add(factor, statement, Set.of(extents.counted(factor)), isStructural, true);
        }
    }

    /** The axes that an expression sums up, if it is a summary. */
    private Set<String> summed(Expr expr, Stmt statement) {
        if (expr instanceof Expr.Call call) {
            Set<String> mixed = extents.mixed(call);
            if (isWholeValue(expr, statement)
                    && AxisInference.present(extents.of(expr)).isEmpty()) {
                // Only here does a declaration give the sizes of a container that the expression sums up to.
                Trees.visit(expr, part -> {
                    if (part instanceof Expr.Call inner && inner.type().rank() > 0) {
                        mixed.addAll(extents.mixed(inner));
                    }
                });
            }
            return mixed;
        } else if (expr instanceof Expr.Promote promote && promote.value().type() == Type.INT) {
            boolean isNumber = promote.value() instanceof Expr.IntLiteral;
            return AxisInference.present(List.of(isNumber ? AxisInference.NONE : extents.counted(promote.value())));
        } else if (expr instanceof Expr.Read read) {
            return accumulated(read.variable(), statement);
        }
        return expr instanceof Expr.Indexed indexed && !startsSeries(statement)
                ? fixedRows(indexed, statement)
                : Set.of();
    }

    /** The axes of the loops that build up a variable, unless the statement is in one or a row gets its running value. */
    private Set<String> accumulated(Variable variable, Stmt statement) {
        List<Stmt> around = dependencies.enclosing(statement);
        Set<String> summed = new LinkedHashSet<>();
        for (Stmt definition : dependencies.definitions(variable)) {
            for (Stmt loop : extents.accumulating(definition)) {
                if (around.stream().anyMatch(outer -> outer == loop)) {
                    return Set.of();
                }
                summed.add(extents.of(loop));
            }
        }
        return variable.type().rank() > 0 && !Collections.disjoint(axes.rows, extents.of(variable)) ? Set.of() : summed;
    }

    /** The rows of which a selection takes one that no loop or index chooses, as {@code t[1]} does. */
    private Set<String> fixedRows(Expr.Indexed indexed, Stmt statement) {
        Set<String> summed = new LinkedHashSet<>();
        List<String> base = extents.of(indexed.base());
        for (int i = 0; i < indexed.indices().size(); i++) {
            if (axes.rows.contains(base.get(i)) && isFixed(indexed.indices().get(i), statement)) {
                summed.add(base.get(i));
            }
        }
        return summed;
    }

    private boolean isFixed(Index index, Stmt statement) {
        return index instanceof Index.Single single
                && Trees.reads(single.children()).stream()
                        .allMatch(v -> v.origin() == Variable.Origin.TRANSFORMED_DATA
                                || (v.origin() == Variable.Origin.DATA
                                        && v.type().isScalar()))
                && dependencies.enclosing(statement).stream()
                        .noneMatch(loop -> Dependencies.isLoop(loop) && variesWith(single.position(), loop));
    }

    /** Whether a statement is itself about one fixed row, or gives a state the value from which a loop goes on. */
    private boolean startsSeries(Stmt statement) {
        Expr subject = statement instanceof Stmt.Assign assign
                ? assign.place()
                : statement instanceof Stmt.Tilde tilde
                        ? tilde.density().arguments().get(0)
                        : null;
        Variable defined = Dependencies.defined(statement);
        return (subject != null
                        && Trees.any(
                                subject,
                                part -> part instanceof Expr.Indexed at
                                        && !fixedRows(at, statement).isEmpty()))
                || (!isRowwise(statement)
                        && ((isTerm(statement)
                                        && !Trees.any(
                                                Trees.expressions(statement).get(0), this::isAlongRows))
                                || (defined != null
                                        && !accumulated(defined, statement).isEmpty())))
                || (defined != null
                        && defined.type().realPart().isScalar()
                        && dependencies.dependents(List.of(defined)).stream().anyMatch(v -> isState(v, statement)));
    }

    private boolean isAlongRows(Expr expr) {
        return !(expr instanceof Expr.Indexed)
                && expr.children().stream().anyMatch(child -> !Collections.disjoint(axes.rows, extents.of(child)));
    }

    private boolean isState(Variable variable, Stmt start) {
        return dependencies.definitions(variable).stream()
                        .anyMatch(other ->
                                !isRowwise(other) && dependencies.direct(other).contains(Dependencies.defined(start)))
                && !accumulated(variable, start).isEmpty();
    }

    private void add(Expr expr, Stmt statement, Set<String> summed, boolean isStructural, boolean isCount) {
        boolean variesByDraw = dependencies.of(List.of(expr)).stream().anyMatch(SplitDensity::isParameter);
        boolean canKeep = Collections.disjoint(summed, extents.of(expr))
                && !expr.suffix().takesBar()
                && !(variesByDraw && expr.type().isIntegral());
        List<Stmt.For> loops = new ArrayList<>();
        for (Stmt loop : dependencies.enclosing(statement)) {
            if (!Dependencies.isLoop(loop) || !variesWith(expr, loop)) {
                continue;
            } else if (axes.rows.contains(extents.of(loop))
                    && (isCount || isWindow(expr, loop) || !(expr instanceof Expr.Call))) {
                return;
            } else if (loop instanceof Stmt.For counted && !axes.rows.contains(extents.of(loop))) {
                loops.add(0, counted);
            } else {
                canKeep = false;
            }
        }
        if (!Trees.any(expr, part -> part.suffix() == Suffix.RNG)) {
            var summary = new Aggregate(
                    isCount && expr.type() == Type.INT ? "count" + keys.of(List.of(expr)) : keys.of(expr),
                    expr,
                    summed,
                    loops,
                    canKeep ? stored(expr, statement, loops) : null,
                    isStructural,
                    isCount,
                    variesByDraw);
            note(summary, statement);
        }
    }

    /** Whether an expression depends on a loop's own variable, or on one that the loop carries from pass to pass. */
    private boolean variesWith(Expr expr, Stmt loop) {
        Predicate<Stmt> isInside =
                statement -> dependencies.enclosing(statement).stream().anyMatch(outer -> outer == loop);
        for (Variable variable : dependencies.of(List.of(expr))) {
            List<Stmt> definitions = dependencies.definitions(variable);
            if (!definitions.isEmpty()
                    && (definitions.get(0) == loop
                            || (!isInside.test(definitions.get(0))
                                    && definitions.stream().anyMatch(isInside)))) {
                return true;
            }
        }
        return false;
    }

    /** Whether each pass of a loop over the rows reads its own stretch of them. */
    private boolean isWindow(Expr expr, Stmt loop) {
        if (!extents.of(expr).contains(extents.of(loop)) && !expr.children().isEmpty()) {
            return expr.children().stream().allMatch(child -> isWindow(child, loop));
        } else if (!extents.of(expr).contains(extents.of(loop))) {
            return true;
        }
        boolean selects = expr instanceof Expr.Indexed
                || Stream.of("head", "tail", "segment", "block", "sub_col").anyMatch(expr::calls);
        return selects || expr.children().isEmpty()
                ? variesWith(expr, loop)
                : expr.children().stream().allMatch(child -> isWindow(child, loop));
    }

    private static boolean isWholeValue(Expr expr, Stmt statement) {
        return expr.type().rank() > 0
                && (statement instanceof Stmt.Assign assign
                        ? assign.place() instanceof Expr.Read && assign.value() == expr
                        : statement instanceof Stmt.Declare declare && declare.initial() == expr);
    }

    /** Null unless the data alone give its sizes. */
    private @Nullable SizedType stored(Expr expr, Stmt statement, List<Stmt.For> loops) {
        SizedType type = new SizedType.Leaf(expr.type(), List.of(), Constraint.Structure.NONE);
        if (!expr.type().realPart().isScalar()) {
            Variable like = expr instanceof Expr.Read read
                    ? read.variable()
                    : isWholeValue(expr, statement) ? Dependencies.defined(statement) : null;
            Stmt.Declare declaration =
                    like == null || !expr.type().realPart().isNumeric() ? null : extents.declaration(like);
            if (declaration == null) {
                return null;
            }
            type = Slicer.unconstrained(declaration).sized();
        }
        for (int i = loops.size() - 1; i >= 0; i--) {
            type = new SizedType.Array(loops.get(i).last(), type);
        }
        var resolver = new Rewriter() {
            @Override
            public Expr expression(Expr size) {
                Expr value = size instanceof Expr.Read read ? extents.onlyValue(read.variable()) : null;
                return value == null ? super.expression(size) : expression(value);
            }
        };
        type = resolver.sized(type);
        return Trees.reads(type.sizes()).stream()
                        .allMatch(v ->
                                v.origin() == Variable.Origin.DATA && v.type().isScalar())
                ? type
                : null;
    }
}
