package org.kemiri.stan.internal.check;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.Stopwatch;
import org.kemiri.internal.model.code.Indexing;
import org.kemiri.internal.model.code.Promotions;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.UserFunction;
import org.kemiri.internal.model.tree.Variable;
import org.kemiri.internal.model.tree.Variable.Origin;
import org.kemiri.stan.internal.syntax.ParsedExpr;
import org.kemiri.stan.internal.syntax.Statement;
import org.kemiri.stan.internal.syntax.Token;

/** Checks statements and their scopes. */
final class StatementChecker {
    private final CheckContext context;
    private final ExpressionChecker expressions;
    private final DeclarationChecker declarations;
    private final AssignmentChecker assignments;
    private final TildeChecker tildes;

    StatementChecker(CheckContext context) {
        this.context = context;
        this.expressions = new ExpressionChecker(context);
        this.declarations = new DeclarationChecker(context, expressions);
        this.assignments = new AssignmentChecker(context, expressions);
        this.tildes = new TildeChecker(context, expressions);
    }

    /** Checks a sequence, whose declarations stay in scope and have the given origin. */
    List<Stmt> sequence(List<Statement> statements, Origin origin) {
        List<Stmt> checked = new ArrayList<>();
        for (Statement statement : statements) {
            if (statement instanceof Statement.Declarations group) {
                group.declarators().forEach(one -> checked.addAll(declarations.check(one, origin, group.span())));
            } else {
                checked.add(check(statement));
            }
        }
        return List.copyOf(checked);
    }

    Stmt.Block block(Statement.Block block) {
        return new Stmt.Block(context.scoped(() -> sequence(block.statements(), Origin.LOCAL)), block.span());
    }

    private Stmt check(Statement statement) {
        context.nesting.enter(statement.span());
        Stmt checked = dispatch(statement);
        context.nesting.leave();
        return checked;
    }

    private Stmt dispatch(Statement statement) {
        Span span = statement.span();
        if (statement instanceof Statement.Assignment assignment) {
            return assignments.check(assignment);
        } else if (statement instanceof Statement.Tilde tilde) {
            return tildes.check(tilde);
        } else if (statement instanceof Statement.Invoke invoke) {
            return invoke(invoke);
        } else if (statement instanceof Statement.Block block) {
            return block(block);
        } else if (statement instanceof Statement.Profile profile) {
            Stopwatch watch = context.profiles.computeIfAbsent(profile.name(), name -> new Stopwatch());
            return context.isTimed ? watch.around(block(profile.body())) : block(profile.body());
        } else if (statement instanceof Statement.If branch) {
            Expr condition = expressions.condition(branch.condition());
            Statement ifFalse = branch.ifFalse();
            return new Stmt.If(condition, check(branch.ifTrue()), ifFalse == null ? null : check(ifFalse), span);
        } else if (statement instanceof Statement.While loop) {
            return new Stmt.While(expressions.condition(loop.condition()), loopBody(loop.body()), span);
        } else if (statement instanceof Statement.For loop) {
            return context.scoped(() -> forLoop(loop));
        } else if (statement instanceof Statement.Jump jump) {
            if (context.loopDepth == 0) {
                throw CallChecker.misplaced(span.text(), "a loop", span);
            }
            return jump.isBreak() ? new Stmt.Break(span) : new Stmt.Continue(span);
        } else if (statement instanceof Statement.Return exit) {
            return returning(exit.value(), span);
        } else if (statement instanceof Statement.Message message) {
            return new Stmt.Message(message.kind(), expressions.check(message.parts()), span);
        }
        return block(new Statement.Block(List.of(statement), span));
    }

    private Stmt invoke(Statement.Invoke invoke) {
        Expr result = expressions.calls.check(invoke.call());
        if (result instanceof Expr.Call call && call.type() == Type.VOID) {
            return new Stmt.Invoke(call, invoke.span());
        }
        Token function = invoke.call().function();
        throw Diagnostic.error(
                invoke.call().span(),
                function.text() + " returns " + result.type() + ", which this statement would throw away"
                        + (Suffix.of(function.text()).takesBar() ? "\nAdd it to the log density with target +=." : ""));
    }

    private Stmt forLoop(Statement.For loop) {
        ParsedExpr lastTerm = loop.last();
        if (lastTerm != null) {
            Expr first = expressions.integer(loop.first(), "the start of a loop");
            Expr last = expressions.integer(lastTerm, "the end of a loop");
            Variable counter = context.declare(loop.variable(), Type.INT, Origin.BOUND, true);
            return new Stmt.For(counter, first, last, loopBody(loop.body()), loop.span());
        }
        Expr container = expressions.check(loop.first());
        if (container.type().rank() == 0) {
            throw Diagnostic.error(
                    container.span(),
                    "a loop runs over a range such as 1:N, an array, a vector or a matrix, but this is "
                            + container.type());
        }
        Type element = Indexing.element(container.type());
        Variable variable = context.declare(loop.variable(), element, Origin.BOUND, context.isDataOnly());
        return new Stmt.ForEach(variable, container, loopBody(loop.body()), loop.span());
    }

    private Stmt loopBody(Statement body) {
        context.loopDepth++;
        Stmt checked = check(body);
        context.loopDepth--;
        return checked;
    }

    private Stmt returning(@Nullable ParsedExpr value, Span span) {
        UserFunction function = context.function;
        if (function == null) {
            throw CallChecker.misplaced("return", "a function", span);
        }
        Type result = function.result();
        if ((value == null) != (result == Type.VOID)) {
            throw Diagnostic.error(
                    span,
                    function.name()
                            + (value == null ? " must return " + result : " is void, so it cannot return a value"));
        }
        String what = "the result of " + function.name();
        return new Stmt.Return(value == null ? null : Promotions.require(expressions.check(value), result, what), span);
    }
}
