package org.kemiri.internal.model.lower;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.model.analysis.Dependencies;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.Stmt;

/**
 * Emits statements. The IR has no jumps, so what follows a {@code break}, {@code continue} or {@code return} is put
 * where only the other paths reach it: in the other arm of the {@code if} where that is possible, else behind a flag.
 */
final class ControlFlow {
    /** Statements after an early exit nest one level deeper, and the compiler recurses over levels. */
    private static final int NESTING_LIMIT = 400;

    /** The statements that remain of a loop's or function's body, or of a branch that is followed by a flag. */
    private record Rest(Stmt first, @Nullable Rest next) {
        static @Nullable Rest of(List<Stmt> statements, @Nullable Rest after) {
            Rest rest = after;
            for (int i = statements.size() - 1; i >= 0; i--) {
                rest = new Rest(statements.get(i), rest);
            }
            return rest;
        }

        static @Nullable Rest of(@Nullable Stmt statement, @Nullable Rest after) {
            return statement == null ? after : new Rest(statement, after);
        }
    }

    /** A cell that jumps clear: it lets a loop go on, or else the statements after a branch or loop. */
    private record Flag(@Nullable Variable cell, boolean isLoop) {}

    private final Activation frame;
    private final Builder builder;
    private final Deque<Flag> flags = new ArrayDeque<>();

    ControlFlow(Activation frame) {
        this.frame = frame;
        this.builder = frame.builder;
    }

    void run(List<Stmt> statements) {
        run(Rest.of(statements, null));
    }

    /** Emits one pass of a loop, which ends once {@code again} is cleared. A loop with no exits has no such cell. */
    void pass(Stmt body, @Nullable Variable again) {
        flags.push(new Flag(again, true));
        run(new Rest(body, null));
        flags.pop();
    }

    private void run(@Nullable Rest statements) {
        frame.procedure.depth++;
        for (Rest rest = statements; rest != null; ) {
            rest = step(rest.first(), rest.next());
        }
        frame.procedure.depth--;
    }

    /** Emits a statement, perhaps with those after it, and returns the ones still to do. */
    private @Nullable Rest step(Stmt statement, @Nullable Rest rest) {
        if (builder.current().depth() > NESTING_LIMIT) {
            throw Diagnostic.error(
                    statement.span(),
                    "more than " + NESTING_LIMIT
                            + " branches, loops and early exits lead here\nUse a loop or a table.");
        }
        frame.at(statement.span());
        if (statement instanceof Stmt.Block block) {
            return Rest.of(block.statements(), rest);
        } else if (statement instanceof Stmt.If branch) {
            return branch(branch, rest);
        } else if (Dependencies.isLoop(statement)) {
            return guarded(() -> Loops.emit(frame, this, statement), Jumps.mayJump(statement), rest);
        } else if (Jumps.isJump(statement)) {
            jump(statement);
            return null;
        }
        Statements.emit(frame, statement);
        return rest;
    }

    private @Nullable Rest branch(Stmt.If branch, @Nullable Rest rest) {
        Node condition = builder.place(frame.scalar(branch.condition()).isTrue());
        Stmt ifTrue = branch.ifTrue();
        Stmt ifFalse = branch.ifFalse();
        if (condition.isConstant()) {
            return Rest.of(condition.isConstant(0) ? ifFalse : ifTrue, rest);
        } else if (Messages.emitAsCheck(frame, ifTrue, condition.not())) {
            return Rest.of(ifFalse, rest);
        } else if (ifFalse != null && Messages.emitAsCheck(frame, ifFalse, condition)) {
            return Rest.of(ifTrue, rest);
        }
        boolean jumps = Jumps.mayJump(branch);
        boolean trueLeaves = jumps && Jumps.alwaysLeaves(ifTrue);
        boolean falseLeaves = jumps && ifFalse != null && Jumps.alwaysLeaves(ifFalse);
        if (trueLeaves || falseLeaves) {
            builder.ifElse(
                    condition,
                    () -> run(Rest.of(ifTrue, trueLeaves ? null : rest)),
                    () -> run(Rest.of(ifFalse, falseLeaves ? null : rest)));
            return null;
        }
        return guarded(
                () -> builder.ifElse(condition, () -> run(Rest.of(ifTrue, null)), () -> run(Rest.of(ifFalse, null))),
                jumps,
                rest);
    }

    private @Nullable Rest guarded(Runnable statement, boolean jumps, @Nullable Rest rest) {
        if (!jumps || rest == null) {
            statement.run();
            return rest;
        }
        Variable onward = builder.cell("onward", Node.of(1));
        flags.push(new Flag(onward, false));
        statement.run();
        flags.pop();
        builder.ifThen(builder.get(onward), () -> run(rest));
        return null;
    }

    private void jump(Stmt jump) {
        if (jump instanceof Stmt.Return exit && exit.value() != null) {
            frame.exit.accept(frame, exit.value());
        }
        for (Flag flag : flags) {
            if (flag.cell() != null && !(flag.isLoop() && jump instanceof Stmt.Continue)) {
                builder.set(flag.cell(), Node.of(0));
            }
            if (flag.isLoop() && !(jump instanceof Stmt.Return)) {
                return;
            }
        }
    }
}
