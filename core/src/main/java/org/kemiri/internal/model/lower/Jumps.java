package org.kemiri.internal.model.lower;

import org.kemiri.internal.model.analysis.Dependencies;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;

/** Where {@code break}, {@code continue} and {@code return} can take control. */
final class Jumps {
    private Jumps() {}

    static boolean isJump(Stmt statement) {
        return statement instanceof Stmt.Break
                || statement instanceof Stmt.Continue
                || statement instanceof Stmt.Return;
    }

    /** Whether a jump inside the statement can skip what follows it. */
    static boolean mayJump(Stmt statement) {
        return contains(statement, true, true);
    }

    /** Whether a jump can end the loop that has this body. */
    static boolean mayEndLoop(Stmt body) {
        return contains(body, true, false);
    }

    /** Whether control never passes on to the next statement. */
    static boolean alwaysLeaves(Stmt statement) {
        if (statement instanceof Stmt.Block block) {
            for (Stmt inner : block.statements()) {
                if (alwaysLeaves(inner)) {
                    return true;
                }
            }
        } else if (statement instanceof Stmt.If branch) {
            return branch.ifFalse() != null && alwaysLeaves(branch.ifTrue()) && alwaysLeaves(branch.ifFalse());
        }
        return isJump(statement) || (statement instanceof Stmt.Message stop && stop.kind() != Stmt.Message.Kind.PRINT);
    }

    private static boolean contains(Stmt statement, boolean breaks, boolean continues) {
        boolean open = !Dependencies.isLoop(statement);
        for (Stmt inner : Trees.nested(statement)) {
            if (contains(inner, open && breaks, open && continues)) {
                return true;
            }
        }
        return statement instanceof Stmt.Return
                || (breaks && statement instanceof Stmt.Break)
                || (continues && statement instanceof Stmt.Continue);
    }
}
