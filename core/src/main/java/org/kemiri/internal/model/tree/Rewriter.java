package org.kemiri.internal.model.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copies statements. A subclass changes what it overrides, and calls on this for the rest. */
public class Rewriter {
    public Expr expression(Expr expr) {
        return Trees.mapChildren(expr, this::expression);
    }

    /** Called where a variable is introduced, after the expressions that define it. */
    protected Variable introduce(Variable variable) {
        return variable;
    }

    protected Constraint constraint(Constraint constraint) {
        if (constraint instanceof Constraint.Bounds bounds) {
            return new Constraint.Bounds(optional(bounds.lower()), optional(bounds.upper()));
        }
        return constraint instanceof Constraint.Affine affine
                ? new Constraint.Affine(optional(affine.offset()), optional(affine.multiplier()))
                : constraint;
    }

    public List<Stmt> statements(List<? extends Stmt> statements) {
        return statements.stream().map(this::statement).toList();
    }

    public Stmt statement(Stmt statement) {
        Span span = statement.span();
        if (statement instanceof Stmt.Declare declare) {
            SizedType sized = sized(declare.sized());
            Expr initial = optional(declare.initial());
            return new Stmt.Declare(introduce(declare.variable()), sized, initial, span);
        } else if (statement instanceof Stmt.Let let) {
            Expr value = expression(let.value());
            return new Stmt.Let(introduce(let.variable()), value, span);
        } else if (statement instanceof Stmt.Assign assign) {
            return new Stmt.Assign(expression(assign.place()), expression(assign.value()), span);
        } else if (statement instanceof Stmt.Increment increment) {
            return new Stmt.Increment(increment.isJacobian(), expression(increment.value()), span);
        } else if (statement instanceof Stmt.Tilde tilde) {
            var density = (Expr.Call) expression(tilde.density());
            return new Stmt.Tilde(tilde.family(), density, truncation(tilde.truncation()), span);
        } else if (statement instanceof Stmt.Invoke invoke) {
            return new Stmt.Invoke((Expr.Call) expression(invoke.call()), span);
        } else if (statement instanceof Stmt.Block block) {
            return new Stmt.Block(statements(block.statements()), span);
        } else if (statement instanceof Stmt.If branch) {
            Stmt ifFalse = branch.ifFalse();
            return new Stmt.If(
                    expression(branch.condition()),
                    statement(branch.ifTrue()),
                    ifFalse == null ? null : statement(ifFalse),
                    span);
        } else if (statement instanceof Stmt.While loop) {
            return new Stmt.While(expression(loop.condition()), statement(loop.body()), span);
        } else if (statement instanceof Stmt.For loop) {
            Expr first = expression(loop.first());
            Expr last = expression(loop.last());
            return new Stmt.For(introduce(loop.variable()), first, last, statement(loop.body()), span);
        } else if (statement instanceof Stmt.ForEach loop) {
            Expr container = expression(loop.container());
            return new Stmt.ForEach(introduce(loop.variable()), container, statement(loop.body()), span);
        } else if (statement instanceof Stmt.Return exit) {
            return new Stmt.Return(optional(exit.value()), span);
        } else if (statement instanceof Stmt.Message message) {
            return new Stmt.Message(message.kind(), expressions(message.parts()), span);
        }
        return statement;
    }

    public SizedType sized(SizedType sized) {
        if (sized instanceof SizedType.Array array) {
            return new SizedType.Array(expression(array.size()), sized(array.element()));
        } else if (sized instanceof SizedType.Tuple tuple) {
            return new SizedType.Tuple(tuple.slots().stream().map(this::sized).toList());
        }
        return new SizedType.Leaf(sized.type(), expressions(sized.sizes()), constraint(sized.constraint()));
    }

    private Stmt.@Nullable Truncation truncation(Stmt.@Nullable Truncation old) {
        return old == null
                ? null
                : new Stmt.Truncation(optional(old.lower()), optional(old.upper()), statement(old.adjustment()));
    }

    private List<Expr> expressions(List<Expr> expressions) {
        return expressions.stream().map(this::expression).toList();
    }

    private @Nullable Expr optional(@Nullable Expr expr) {
        return Trees.mapPresent(expr, this::expression);
    }
}
