package org.kemiri.internal.model.lower;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.Variable;

/**
 * A {@code while (k <= limit)} or {@code while (k < limit)} in which each pass adds 1 to k, the limit stays the same, and
 * nothing else ends the loop. brms writes its sequential families so.
 */
record CountedWhile(Expr.Read counter, Expr limit, boolean reachesLimit) {
    static @Nullable CountedWhile of(Stmt.While loop, Facts facts) {
        boolean reachesLimit = loop.condition().calls("logical_lte");
        List<Expr> sides = loop.condition().children();
        if (!(reachesLimit || loop.condition().calls("logical_lt"))
                || !(sides.get(0) instanceof Expr.Read counter)
                || !(loop.body() instanceof Stmt.Block body)) {
            return null;
        }
        Expr limit = sides.get(1);
        boolean fixed =
                !Jumps.mayEndLoop(body) && !facts.hasEffect(limit) && !Facts.dependsOn(limit, Facts.assignedIn(body));
        return fixed && counter.type() == Type.INT && limit.type() == Type.INT && stepsOnce(body, counter.variable())
                ? new CountedWhile(counter, limit, reachesLimit)
                : null;
    }

    private static boolean stepsOnce(Stmt.Block body, Variable counter) {
        boolean stepped = false;
        for (Stmt statement : body.statements()) {
            if (!stepped && isStep(statement, counter)) {
                stepped = true;
            } else if (Facts.assignedIn(statement).contains(counter) || (!stepped && Jumps.mayJump(statement))) {
                return false;
            }
        }
        return stepped;
    }

    private static boolean isStep(Stmt statement, Variable counter) {
        return statement instanceof Stmt.Assign assign
                && reads(assign.place(), counter)
                && assign.value().calls("add")
                && reads(assign.value().children().get(0), counter)
                && assign.value().children().get(1) instanceof Expr.IntLiteral step
                && step.value() == 1;
    }

    private static boolean reads(Expr expr, Variable variable) {
        return expr instanceof Expr.Read read && read.variable().equals(variable);
    }
}
