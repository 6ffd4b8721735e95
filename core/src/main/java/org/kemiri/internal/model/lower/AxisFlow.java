package org.kemiri.internal.model.lower;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.tree.Constraint;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Index;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.UserFunction;
import org.kemiri.internal.model.tree.Variable;

/** Follows one size of the data through a program: what lies along it, and what holds positions on it. */
final class AxisFlow {
    /** Built-ins that give back some of the integers that they take. */
    private static final Set<String> REARRANGING =
            Set.of("head", "tail", "segment", "reverse", "append_array", "rep_array", "to_array_1d");

    private static final Set<String> MEASURING = Set.of("size", "rows", "cols", "num_elements");

    /** The size itself, and the arguments and variables that are given it. */
    private final Set<Variable> sizes = new HashSet<>();

    private final Set<Variable> positions = new HashSet<>();
    private final Set<Variable> nearlyAlong = new HashSet<>();
    private final Set<Variable> counters = new HashSet<>();
    private final Map<Variable, Set<Integer>> axes = new HashMap<>();

    /** The functions that return positions. */
    private final Set<UserFunction> finders = new HashSet<>();

    private boolean grew;

    AxisFlow(Variable size, List<Stmt> statements, List<UserFunction> functions) {
        sizes.add(size);
        do {
            grew = false;
            Trees.visit(statements, this::follow);
            Trees.visitExpressions(statements, this::follow);
            for (UserFunction function : functions) {
                Trees.visit(List.of(function.body()), statement -> {
                    if (statement instanceof Stmt.Return exit && exit.value() != null && isPosition(exit.value())) {
                        grew |= finders.add(function);
                    }
                });
            }
        } while (grew);
    }

    /** Whether the integers come from an index into the axis. */
    boolean isPosition(Expr expr) {
        if (expr instanceof Expr.Read read) {
            return positions.contains(read.variable());
        } else if (expr instanceof Expr.Indexed indexed) {
            return isPosition(indexed.base());
        } else if (expr instanceof Expr.Conditional choice) {
            return isPosition(choice.ifTrue()) || isPosition(choice.ifFalse());
        } else if (expr instanceof Expr.Call call && call.callee() instanceof UserFunction function) {
            return finders.contains(function);
        }
        return (expr instanceof Expr.Aggregate || rearranges(expr))
                && expr.children().stream().anyMatch(this::isPosition);
    }

    static boolean rearranges(Expr expr) {
        return expr instanceof Expr.Call call
                && REARRANGING.contains(call.callee().name());
    }

    static boolean measures(Expr expr) {
        return expr instanceof Expr.Call call
                && MEASURING.contains(call.callee().name());
    }

    /** Whether this is the variable of a loop along the axis. */
    boolean isCounter(Expr expr) {
        return expr instanceof Expr.Read read && counters.contains(read.variable());
    }

    /** Whether a value is made from one that is about as long as the axis, as the changes between steps are. */
    boolean isNearlyAlong(Expr expr) {
        if (expr instanceof Expr.Read read && nearlyAlong.contains(read.variable())) {
            return true;
        }
        return !axesOf(expr).isEmpty()
                || (expr instanceof Expr.Call
                        && expr.children().stream().anyMatch(part -> part.type().rank() == 1 && isNearlyAlong(part)));
    }

    /** Whether this is the size, give or take a literal. */
    boolean isNearSize(Expr expr) {
        return isSize(expr)
                || ((expr.calls("add") || expr.calls("subtract"))
                        && isSize(expr.children().get(0))
                        && expr.children().get(1) instanceof Expr.IntLiteral);
    }

    private boolean isSize(Expr expr) {
        if (measures(expr)) {
            return axesOf(expr.children().get(0)).contains(expr.calls("cols") ? 1 : 0);
        }
        return expr instanceof Expr.Read read && sizes.contains(read.variable());
    }

    /** The dimensions of a value that lie along the axis. */
    Set<Integer> axesOf(Expr expr) {
        Set<Integer> found = new HashSet<>();
        if (expr instanceof Expr.Read read) {
            return axes.getOrDefault(read.variable(), Set.of());
        } else if (expr instanceof Expr.Indexed indexed) {
            List<Index> indices = indexed.indices();
            for (int axis : axesOf(indexed.base())) {
                if (axis >= indices.size() || indices.get(axis) instanceof Index.Range) {
                    found.add(axis
                            - (int) indices.stream()
                                    .limit(axis)
                                    .filter(Index.Single.class::isInstance)
                                    .count());
                }
            }
        } else if (expr.type().rank() > 0) {
            for (Expr child : expr.children()) {
                found.addAll(child.type().rank() == expr.type().rank() ? axesOf(child) : Set.of());
            }
        }
        return found;
    }

    private void follow(Stmt statement) {
        if (statement instanceof Stmt.Declare declare) {
            List<Expr> lengths = declare.sized().sizes();
            for (int axis = 0; axis < lengths.size(); axis++) {
                addAxes(declare.variable(), isSize(lengths.get(axis)) ? Set.of(axis) : Set.of());
                grew |= isNearSize(lengths.get(axis)) && nearlyAlong.add(declare.variable());
            }
            if (declare.variable().origin() == Variable.Origin.DATA
                    && !lengths.isEmpty()
                    && declare.variable().type().isIntegral()
                    && declare.sized().constraint() instanceof Constraint.Bounds bounds
                    && bounds.lower() instanceof Expr.IntLiteral lower
                    && lower.value() == 1
                    && bounds.upper() != null
                    && isSize(bounds.upper())) {
                grew |= positions.add(declare.variable());
            }
            give(declare.variable(), declare.initial());
        } else if (statement instanceof Stmt.Let let) {
            give(let.variable(), let.value());
        } else if (statement instanceof Stmt.Assign assign && isPosition(assign.value())) {
            Variable root = Trees.root(assign.place());
            grew |= root != null && positions.add(root);
        } else if (statement instanceof Stmt.For loop && isNearSize(loop.last())) {
            grew |= counters.add(loop.variable());
        } else if (statement instanceof Stmt.ForEach loop && isPosition(loop.container())) {
            grew |= positions.add(loop.variable());
        }
    }

    private void follow(Expr expr) {
        if (!(expr instanceof Expr.Call call)) {
            return;
        }
        List<Expr> given = new ArrayList<>(call.arguments());
        if (call.callee() instanceof UserFunction function) {
            give(function.arguments(), given);
        } else if (call.callee().name().startsWith("reduce_sum")
                && given.get(0) instanceof Expr.FunctionReference part) {
            // The function takes a slice, its start and its end where the call has itself, the array and a grain size.
            Collections.swap(given, 0, 1);
            give(part.function().arguments(), given);
        }
    }

    private void give(List<Variable> arguments, List<Expr> values) {
        for (int i = 0; i < Math.min(arguments.size(), values.size()); i++) {
            give(arguments.get(i), values.get(i));
        }
    }

    private void give(Variable variable, @Nullable Expr value) {
        if (value != null) {
            grew |= isPosition(value) && positions.add(variable);
            grew |= isSize(value) && sizes.add(variable);
            addAxes(variable, Set.copyOf(axesOf(value)));
        }
    }

    private void addAxes(Variable variable, Set<Integer> more) {
        grew |= !more.isEmpty()
                && axes.computeIfAbsent(variable, unused -> new HashSet<>()).addAll(more);
    }
}
