package org.kemiri.internal.model.lower;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.model.builtin.Builtin;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.UserFunction;
import org.kemiri.internal.tensor.Tensor;

/**
 * Adds expressions to a cell term by term. A loop that only adds to the target needs no second sweep for its gradient,
 * so a density's terms should reach the target without a sum of their own on the way.
 */
final class Increments {
    private Increments() {}

    /** Adds a real, or every element of a container. */
    static void add(Activation frame, Variable cell, Expr expr) {
        if (isBuiltIn(expr, "sum")) {
            addValue(frame, cell, expr.children().get(0));
        } else if (isDensity(expr) || isUserCall(expr)) {
            Calls.add(frame, cell, (Expr.Call) expr);
        } else if (isSum(expr) && hasWholeTerm(expr) && !frame.procedure.facts.hasEffect(expr)) {
            add(frame, cell, expr.children().get(0));
            addLastTerm(frame, cell, expr);
        } else {
            addValue(frame, cell, expr);
        }
    }

    /** Emits {@code s = s + a - b} as additions, if the assignment has that form, and says whether it did. */
    static boolean accumulate(Activation frame, Stmt.Assign assignment) {
        if (!(assignment.place() instanceof Expr.Read place) || place.type() != Type.REAL) {
            return false;
        }
        Deque<Expr> sums = new ArrayDeque<>();
        Expr first = assignment.value();
        while (isSum(first) && !Facts.dependsOn(first.children().get(1), Set.of(place.variable()))) {
            sums.push(first);
            first = first.children().get(0);
        }
        if (!(first instanceof Expr.Read read) || read.variable() != place.variable()) {
            return false;
        }
        Variable cell =
                Objects.requireNonNull(frame.holders(place.variable()).get(0).cell());
        for (Expr sum : sums) {
            Expr term = sum.children().get(1);
            // Only a log density may be summed in another order than the one written.
            if (isDensity(term)) {
                addLastTerm(frame, cell, sum);
            } else {
                frame.builder.add(
                        cell,
                        isBuiltIn(sum, "add")
                                ? frame.scalar(term)
                                : frame.scalar(term).negate());
            }
        }
        return true;
    }

    private static void addLastTerm(Activation frame, Variable cell, Expr sum) {
        Expr term = sum.children().get(1);
        if (isBuiltIn(sum, "add")) {
            add(frame, cell, term);
        } else {
            frame.builder.add(cell, frame.scalar(term).negate());
        }
    }

    private static void addValue(Activation frame, Variable cell, Expr expr) {
        Builder builder = frame.builder;
        Consumer<Tensor> addAll = terms -> Memory.forEachIndex(
                builder, terms.sizes(), expr.type().arrayRank(), at -> builder.add(cell, terms.at(builder, at)));
        // Unless their results must be joined, jobs are independent, and threads can share them.
        if (expr instanceof Expr.Call call && HigherOrderCalls.isMap(call) && !frame.procedure.facts.hasEffect(expr)) {
            new HigherOrderCalls(frame, call).forEachJob(addAll);
        } else {
            addAll.accept(frame.value(expr).tensor());
        }
    }

    private static boolean hasWholeTerm(Expr expr) {
        return isSum(expr)
                ? hasWholeTerm(expr.children().get(0))
                        || hasWholeTerm(expr.children().get(1))
                : isDensity(expr);
    }

    private static boolean isSum(Expr expr) {
        return expr.type() == Type.REAL && (isBuiltIn(expr, "add") || isBuiltIn(expr, "subtract"));
    }

    private static boolean isDensity(Expr expr) {
        return expr.type() == Type.REAL
                && expr instanceof Expr.Call call
                && (call.suffix().isDensity() || HigherOrderCalls.isReduction(call));
    }

    private static boolean isUserCall(Expr expr) {
        return expr.type() == Type.REAL && expr instanceof Expr.Call call && call.callee() instanceof UserFunction;
    }

    private static boolean isBuiltIn(Expr expr, String name) {
        return expr instanceof Expr.Call call
                && call.callee() instanceof Builtin builtin
                && builtin.name().equals(name)
                && (!name.equals("sum") || expr.type() == Type.REAL);
    }
}
