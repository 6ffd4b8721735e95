package org.kemiri.internal.model;

import java.util.ArrayList;
import java.util.List;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Routine;
import org.kemiri.internal.model.builtin.Operation;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Rewriter;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.Variable;
import org.kemiri.internal.tensor.Tensor;

/** Times blocks of statements, and their share of the backward sweep. Only one thread may run a program that holds it. */
public final class Stopwatch {
    /** The totals so far. */
    public record Reading(long forwardNanos, long backwardNanos, long passes) {
        public Reading minus(Reading earlier) {
            return new Reading(
                    forwardNanos - earlier.forwardNanos,
                    backwardNanos - earlier.backwardNanos,
                    passes - earlier.passes);
        }
    }

    private long started;
    private long forwardNanos;
    private long backwardNanos;
    private long passes;

    public Reading read() {
        return new Reading(forwardNanos, backwardNanos, passes);
    }

    /** The same block, which runs this watch. */
    public Stmt.Block around(Stmt.Block block) {
        Span span = block.span();
        return new Stmt.Block(List.of(press(true, span), new Exits().statement(block), press(false, span)), span);
    }

    private Stmt press(boolean starts, Span span) {
        Operation.Rule rule = (builder, none) -> {
            builder.call(new Press(starts, false), List.of(), List.of(), List.of());
            return Tensor.scalar(Node.of(0));
        };
        return new Stmt.Invoke(new Operation("profile", Type.INT, null, rule).of(List.of(), span), span);
    }

    /** Stops the watch at each jump out of the block. */
    private final class Exits extends Rewriter {
        private int loops;

        @Override
        public Stmt statement(Stmt statement) {
            Span span = statement.span();
            if (statement instanceof Stmt.Return exit) {
                List<Stmt> steps = new ArrayList<>();
                Expr value = exit.value();
                if (value != null) {
                    Variable result = new Variable("result", value.type(), Variable.Origin.LOCAL, false, span);
                    steps.add(new Stmt.Let(result, value, span));
                    value = new Expr.Read(result, span);
                }
                steps.addAll(List.of(press(false, span), new Stmt.Return(value, span)));
                return new Stmt.Block(steps, span);
            } else if (loops == 0 && (statement instanceof Stmt.Break || statement instanceof Stmt.Continue)) {
                return new Stmt.Block(List.of(press(false, span), statement), span);
            }
            int opened = statement instanceof Stmt.For
                            || statement instanceof Stmt.ForEach
                            || statement instanceof Stmt.While
                    ? 1
                    : 0;
            loops += opened;
            Stmt copy = super.statement(statement);
            loops -= opened;
            return copy;
        }
    }

    private final class Press implements Routine, Routine.Worker {
        private final boolean starts;
        private final boolean isBackward;

        Press(boolean starts, boolean isBackward) {
            this.starts = starts;
            this.isBackward = isBackward;
        }

        @Override
        public String name() {
            return "profile";
        }

        @Override
        public Worker newWorker() {
            return this;
        }

        @Override
        public boolean isPure() {
            return false;
        }

        @Override
        public Routine mirror() {
            return new Press(!starts, true);
        }

        @Override
        public void forward(Operands operands) {
            long now = System.nanoTime();
            if (!starts && isBackward) {
                backwardNanos += now - started;
            } else if (!starts) {
                forwardNanos += now - started;
                passes++;
            }
            started = now;
        }
    }
}
