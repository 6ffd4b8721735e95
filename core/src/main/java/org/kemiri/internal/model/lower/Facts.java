package org.kemiri.internal.model.lower;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.UserFunction;
import org.kemiri.internal.model.tree.Variable;

/** What lowering needs to know of a whole program before it emits any of it. */
final class Facts {
    /** A function of up to this many expressions costs no more inlined than called. */
    private static final int TINY = 40;

    /** The most expressions that copies of one function may add to a program. */
    private static final int GROWTH_LIMIT = 4000;

    private static final int CHAIN_LIMIT = 100;

    private static final class Summary {
        final List<UserFunction> callees = new ArrayList<>();
        int ownSize;
        int callSites;
        boolean prints;
        int inlinedSize = -1;

        @Nullable
        Set<UserFunction> reached;
    }

    private final Set<Variable> assigned = new HashSet<>();
    private final Map<UserFunction, Summary> summaries = new HashMap<>();
    private boolean readsTarget;

    Facts(ModelTree program) {
        for (UserFunction function : program.functions()) {
            survey(List.of(function.body()), summary(function));
        }
        survey(program.statements(), new Summary());
    }

    private Summary summary(UserFunction function) {
        return summaries.computeIfAbsent(function, key -> new Summary());
    }

    private void survey(List<? extends Stmt> statements, Summary summary) {
        for (Stmt statement : statements) {
            if (statement instanceof Stmt.Assign assign) {
                assigned.add(Trees.root(assign.place()));
            } else if (statement instanceof Stmt.Tilde tilde && tilde.truncation() != null) {
                survey(List.of(tilde.truncation().adjustment()), summary);
            }
            summary.prints |= statement instanceof Stmt.Message message && message.kind() == Stmt.Message.Kind.PRINT;
            for (Expr expr : Trees.expressions(statement)) {
                survey(expr, summary);
            }
            survey(Trees.nested(statement), summary);
        }
    }

    private void survey(Expr expr, Summary summary) {
        summary.ownSize++;
        readsTarget |= expr instanceof Expr.TargetValue;
        UserFunction callee = callee(expr);
        if (callee != null) {
            summary.callees.add(callee);
            summary(callee).callSites++;
        }
        for (Expr child : expr.children()) {
            survey(child, summary);
        }
    }

    private static @Nullable UserFunction callee(Expr expr) {
        if (expr instanceof Expr.FunctionReference reference) {
            return reference.function();
        }
        return expr instanceof Expr.Call call && call.callee() instanceof UserFunction function ? function : null;
    }

    /** Whether the variable is assigned anywhere but in its declaration. */
    boolean isAssigned(Variable variable) {
        return assigned.contains(variable);
    }

    boolean readsTarget() {
        return readsTarget;
    }

    static Set<Variable> assignedIn(Stmt statement) {
        Set<Variable> variables = new HashSet<>();
        Trees.visit(List.of(statement), inner -> {
            if (inner instanceof Stmt.Assign assign) {
                variables.add(Trees.root(assign.place()));
            }
        });
        return variables;
    }

    /** Whether the value depends on what one of the variables holds; no assignment changes a variable's sizes. */
    static boolean dependsOn(Expr expr, Set<Variable> variables) {
        if (expr instanceof Expr.Read read) {
            return variables.contains(read.variable());
        } else if (expr.isMeasure() && expr.children().get(0) instanceof Expr.Read) {
            return false;
        }
        for (Expr child : expr.children()) {
            if (dependsOn(child, variables)) {
                return true;
            }
        }
        return false;
    }

    /** Whether it matters how often, or when, the expression is evaluated: it draws, prints or touches the target. */
    boolean hasEffect(Expr expr) {
        UserFunction callee = callee(expr);
        if (expr instanceof Expr.TargetValue
                || (callee != null && prints(callee))
                || expr.suffix().hasEffect()) {
            return true;
        }
        for (Expr child : expr.children()) {
            if (hasEffect(child)) {
                return true;
            }
        }
        return false;
    }

    boolean prints(UserFunction function) {
        boolean prints = summary(function).prints;
        for (UserFunction callee : reached(function)) {
            prints |= summary(callee).prints;
        }
        return prints;
    }

    /** The functions that a call can lead to, which include this one only if it is recursive. */
    private Set<UserFunction> reached(UserFunction function) {
        Summary summary = summary(function);
        if (summary.reached == null) {
            Set<UserFunction> reached = new HashSet<>();
            Deque<UserFunction> pending = new ArrayDeque<>(summary.callees);
            while (!pending.isEmpty()) {
                UserFunction next = pending.pop();
                if (reached.add(next)) {
                    pending.addAll(summary(next).callees);
                }
            }
            summary.reached = reached;
        }
        return summary.reached;
    }

    boolean isWorthInlining(UserFunction function) {
        return inlinedSize(function, 0) > 0;
    }

    /** The expressions that an inlined call brings, or 0 for a function that is called at run time. */
    private int inlinedSize(UserFunction function, int chain) {
        Summary summary = summary(function);
        if (summary.inlinedSize < 0) {
            summary.inlinedSize = 0;
            if (chain < CHAIN_LIMIT && !reached(function).contains(function)) {
                long size = 1L + summary.ownSize;
                for (UserFunction callee : summary.callees) {
                    size += inlinedSize(callee, chain + 1);
                }
                boolean affordable = size <= TINY || size * (summary.callSites - 1) <= GROWTH_LIMIT;
                summary.inlinedSize = affordable ? Math.toIntExact(size) : 0;
            }
        }
        return summary.inlinedSize;
    }
}
