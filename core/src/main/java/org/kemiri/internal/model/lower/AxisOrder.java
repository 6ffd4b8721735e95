package org.kemiri.internal.model.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.kemiri.internal.data.Order;
import org.kemiri.internal.model.tree.Constraint;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Index;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.UserFunction;
import org.kemiri.internal.model.tree.Variable;

/**
 * Finds how a program depends on the order of the positions along one size, so that labels are not numbered by their
 * spelling where it matters. Looking up, testing two indices for equality and a reference group need no order.
 */
final class AxisOrder {
    private static final Set<String> COMPARISONS = Set.of("logical_lt", "logical_lte", "logical_gt", "logical_gte");
    private static final Set<String> EQUALITIES = Set.of("logical_eq", "logical_neq");

    /** Used to count groups or to bring their rows together, which any numbering does. */
    private static final Set<String> BOOKKEEPING =
            Set.of("max", "min", "dims", "sort_asc", "sort_desc", "sort_indices_asc", "sort_indices_desc");

    private static final Set<String> SLICES = Set.of("head", "tail", "segment", "block", "sub_col", "sub_row");

    private final AxisFlow flow;
    private Order order = Order.ANY;

    /** The parts of the axis that the current statement takes of each variable, as they are written. */
    private final Map<String, Set<String>> slices = new HashMap<>();

    private AxisOrder(AxisFlow flow) {
        this.flow = flow;
    }

    static Order of(Variable size, ModelTree program) {
        List<Stmt> statements = new ArrayList<>(program.data());
        statements.addAll(program.transformedData());
        statements.addAll(program.parameters());
        statements.addAll(program.transformedParameters());
        statements.addAll(program.model());
        statements.addAll(program.generatedQuantities());
        program.functions().forEach(function -> statements.add(function.body()));
        AxisOrder uses = new AxisOrder(new AxisFlow(size, statements, program.functions()));
        Trees.visit(statements, uses::judge);
        return uses.order;
    }

    private void judge(Stmt statement) {
        slices.clear();
        if (statement instanceof Stmt.Declare declare
                && (declare.sized().constraint() == Constraint.Structure.ORDERED
                        || declare.sized().constraint() == Constraint.Structure.POSITIVE_ORDERED)) {
            List<Expr> sizes = declare.sized().sizes();
            needIf(flow.isNearSize(sizes.get(sizes.size() - 1)), Order.RANKS);
        } else if (statement instanceof Stmt.For loop) {
            needIf(flow.isPosition(loop.first()) || flow.isPosition(loop.last()), Order.RANKS);
        }
        Trees.expressions(statement).forEach(this::judge);
    }

    private void judge(Expr expr) {
        if (isFlattening(expr)) {
            return;
        } else if (expr instanceof Expr.Indexed indexed) {
            judgeIndices(indexed);
        } else if (expr instanceof Expr.Promote promotion) {
            needIf(flow.isPosition(promotion.value()), Order.NUMBERS);
            needIf(flow.isCounter(promotion.value()), Order.STEPS);
        } else if (expr instanceof Expr.Call call && !(call.callee() instanceof UserFunction)) {
            judgeCall(call);
        }
        expr.children().forEach(this::judge);
    }

    private void judgeCall(Expr.Call call) {
        String name = call.callee().name();
        List<Expr> arguments = call.arguments();
        if (arguments.isEmpty()) {
            return;
        }
        Expr first = arguments.get(0);
        boolean alongAxis = !first.type().isIntegral() && !flow.axesOf(first).isEmpty();
        if (name.equals("cumulative_sum")) {
            needIf(!first.type().isIntegral() && flow.isNearlyAlong(first), Order.STEPS);
        } else if (name.startsWith("linspaced_")) {
            needIf(flow.isNearSize(first), Order.STEPS);
        } else if (SLICES.contains(name) && alongAxis && !isRagged(call)) {
            slice(first, call.span().text());
        }
        if (arguments.stream().anyMatch(flow::isPosition)) {
            need(useOfPosition(call));
        }
        if (call.type().isScalar() && !call.type().isIntegral()) {
            needIf(arguments.stream().anyMatch(flow::isCounter) && !name.startsWith("categorical"), Order.STEPS);
        }
    }

    private static Order useOfPosition(Expr.Call call) {
        String name = call.callee().name();
        if (name.startsWith("ordered_") || COMPARISONS.contains(name)) {
            return Order.RANKS;
        } else if (EQUALITIES.contains(name)) {
            return call.arguments().stream().anyMatch(Expr.IntLiteral.class::isInstance) ? Order.RANKS : Order.ANY;
        }
        boolean looksUp = name.startsWith("categorical_")
                || name.startsWith("reduce_sum")
                || name.startsWith("csr_")
                || name.startsWith("one_hot_")
                || Set.of("row", "col").contains(name);
        return looksUp || BOOKKEEPING.contains(name) || AxisFlow.rearranges(call) || AxisFlow.measures(call)
                ? Order.ANY
                : Order.NUMBERS;
    }

    private void judgeIndices(Expr.Indexed indexed) {
        Set<Integer> along = indexed.type().isIntegral() ? Set.of() : flow.axesOf(indexed.base());
        for (int axis = 0; axis < indexed.indices().size(); axis++) {
            Index index = indexed.indices().get(axis);
            if (index instanceof Index.Range) {
                needIf(index.children().stream().anyMatch(flow::isPosition), Order.RANKS);
                if (along.contains(axis) && !index.children().isEmpty() && !isRagged(index.children())) {
                    slice(
                            indexed.base(),
                            index.children().stream()
                                    .map(end -> end.span().text())
                                    .toList()
                                    .toString());
                }
            }
            needIf(along.contains(axis) && index.children().stream().anyMatch(this::isLag), Order.STEPS);
        }
    }

    /** Two different stretches of one variable, as in {@code x[2:T] ~ normal(x[1:T - 1], s)}, pair neighbours. */
    private void slice(Expr base, String stretch) {
        Set<String> taken = slices.computeIfAbsent(base.span().text(), unused -> new HashSet<>());
        taken.add(stretch);
        needIf(taken.size() > 1, Order.STEPS);
    }

    /** Stretches whose ends are looked up are the rows of groups. */
    private static boolean isRagged(Expr.Call slice) {
        return isRagged(slice.arguments().subList(1, slice.arguments().size()));
    }

    private static boolean isRagged(List<Expr> ends) {
        return ends.stream().anyMatch(end -> Trees.any(end, Expr.Indexed.class::isInstance));
    }

    /** Such as {@code t - 1}. */
    private boolean isLag(Expr index) {
        return (index.calls("add") || index.calls("subtract"))
                && index.children().stream().anyMatch(part -> flow.isCounter(part) || isLag(part));
    }

    /** Such as {@code (g[n] - 1) * K + h[n]}, which numbers the pairs of two indices. */
    private static boolean isFlattening(Expr expr) {
        return expr.calls("add")
                && expr.type().isIntegral()
                && expr.children().stream()
                        .anyMatch(part -> part.calls("multiply")
                                && part.children().stream().anyMatch(factor -> factor.calls("subtract"))
                                && part.children().stream().anyMatch(Expr.Read.class::isInstance));
    }

    private void needIf(boolean found, Order needed) {
        need(found ? needed : Order.ANY);
    }

    private void need(Order needed) {
        order = needed.compareTo(order) > 0 ? needed : order;
    }
}
