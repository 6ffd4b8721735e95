package org.kemiri.internal.model.analysis;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.code.Overloads;
import org.kemiri.internal.model.tree.Builtins;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.Renamer;
import org.kemiri.internal.model.tree.Rewriter;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.UserFunction;
import org.kemiri.internal.model.tree.Variable;

/**
 * Writes out the calls that hide what a program does with its containers, so that an analysis sees those statements
 * too. A call stays if its function recurses or returns from a loop, if it runs only conditionally, or if it is a density
 * that serves as a family: one of a single number, or one that has an {@code _rng}.
 */
public final class Inliner {
    /** Copies can double with each level of calls. */
    private static final int MOST_COPIES = 200;

    /** Which calls are written out. */
    private enum Scope {
        ALL,
        /** Those that add to the target. */
        TARGET,
        /** Also those that return densities. Choices between densities become branches, and shards a loop. */
        DENSITIES
    }

    private final Overloads overloads;

    private final Set<UserFunction> open = new HashSet<>();
    private final Scope scope;
    private int copies;

    private Inliner(Overloads overloads, Scope scope) {
        this.scope = scope;
        this.overloads = overloads;
    }

    public static ModelTree inline(ModelTree program, Builtins builtins) {
        var inliner = new Inliner(new Overloads(builtins, program.functions()), Scope.ALL);
        return new ModelTree(
                program.functions(),
                program.data(),
                inliner.statements(program.transformedData()),
                program.parameters(),
                inliner.statements(program.transformedParameters()),
                inliner.statements(program.model()),
                inliner.statements(program.generatedQuantities()));
    }

    /**
     * Writes out only the calls that hide terms of the density.
     *
     * @param splitsDensities whether a function that returns a sum of densities is among them
     */
    public static ModelTree inlineTerms(ModelTree program, Builtins builtins, boolean splitsDensities) {
        var inliner = new Inliner(
                new Overloads(builtins, program.functions()), splitsDensities ? Scope.DENSITIES : Scope.TARGET);
        return program.withBody(
                inliner.statements(program.transformedParameters()), inliner.statements(program.model()));
    }

    private boolean isWanted(UserFunction function) {
        return scope == Scope.ALL
                || Suffix.of(function.name()) == Suffix.LP
                || (scope == Scope.DENSITIES && callsDensity(function));
    }

    private static boolean callsDensity(UserFunction function) {
        List<Expr> parts = new ArrayList<>();
        Trees.visitExpressions(function.body().statements(), parts::add);
        return parts.stream().anyMatch(part -> part.suffix().isDensity());
    }

    private List<Stmt> statements(List<Stmt> statements) {
        List<Stmt> result = new ArrayList<>();
        statements.forEach(statement -> add(statement, result));
        return result;
    }

    private void add(Stmt statement, List<Stmt> result) {
        Code code = new Code(overloads, statement.span());
        List<Stmt> steps = new ArrayList<>();
        Stmt choice = scope == Scope.DENSITIES ? Choices.asBranch(statement, code) : null;
        Stmt shards = shards(statement, code);
        Expr branching = Choices.first(statement, this::isBranching);
        if (!Trees.nested(statement).isEmpty()) {
            result.add(Trees.mapNested(statement, this::statements));
        } else if (shards != null) {
            result.add(shards);
        } else if (choice != null) {
            add(choice, result);
        } else if (branching instanceof Expr.Call call) {
            var function = (UserFunction) call.callee();
            List<Stmt> copy = copy(function, expressions(call.arguments(), steps), call.unnormalised(), code, steps);
            open.add(function);
            steps.addAll(statements(Objects.requireNonNull(Choices.withoutReturns(copy, exit -> {
                Expr value = exit.value();
                return value == null || statement instanceof Stmt.Invoke
                        ? code.block()
                        : Choices.replace(statement, call, value);
            }))));
            open.remove(function);
            result.add(code.block(steps));
        } else if (statement instanceof Stmt.Declare declare && declare.initial() != null) {
            Expr value = expression(declare.initial(), steps);
            if (steps.isEmpty()) {
                result.add(new Stmt.Declare(declare.variable(), declare.sized(), value, declare.span()));
            } else {
                result.add(new Stmt.Declare(declare.variable(), declare.sized(), null, declare.span()));
                steps.add(code.assign(code.read(declare.variable()), value));
                result.add(code.block(steps));
            }
        } else if (statement instanceof Stmt.Invoke invoke && canInline(invoke.call())) {
            body(
                    (UserFunction) invoke.call().callee(),
                    expressions(invoke.call().arguments(), steps),
                    false,
                    code,
                    steps);
            result.add(code.block(steps));
        } else if (statement instanceof Stmt.Tilde tilde && tilde.truncation() != null) {
            result.add(statement);
        } else if (statement instanceof Stmt.Tilde tilde
                && (canInline(tilde.density()) || isBranching(tilde.density()))) {
            add(code.addToTarget(tilde.density()), result);
        } else if (statement instanceof Stmt.Assign
                || statement instanceof Stmt.Increment
                || statement instanceof Stmt.Tilde) {
            var hoisting = new Rewriter() {
                @Override
                public Expr expression(Expr expr) {
                    return Inliner.this.expression(expr, steps);
                }
            };
            steps.add(hoisting.statement(statement));
            result.add(steps.size() == 1 ? steps.get(0) : code.block(steps));
        } else {
            result.add(statement);
        }
    }

    private List<Expr> expressions(List<Expr> expressions, List<Stmt> before) {
        return expressions.stream().map(expr -> expression(expr, before)).toList();
    }

    private Expr expression(Expr written, List<Stmt> before) {
        if (written instanceof Expr.Conditional || written instanceof Expr.Logical) {
            return written;
        }
        Expr expr = Trees.mapChildren(written, child -> expression(child, before));
        if (!(expr instanceof Expr.Call call)) {
            return expr;
        }
        Code code = new Code(overloads, call.span());
        if (canInline(call)) {
            return Objects.requireNonNull(
                    body((UserFunction) call.callee(), call.arguments(), call.unnormalised(), code, before));
        } else if ((call.calls("reduce_sum") || call.calls("reduce_sum_static"))
                && call.arguments().get(0) instanceof Expr.FunctionReference partial
                && isPlain(partial.function())) {
            Expr whole = call.arguments().get(1);
            List<Expr> slice = List.of(whole, code.integer(1), code.call("size", whole));
            List<Expr> shared = call.arguments().subList(3, call.arguments().size());
            return Objects.requireNonNull(
                    body(partial.function(), SplitDensity.concat(slice, shared), partial.unnormalised(), code, before));
        }
        return call;
    }

    /** {@code target += sum(map_rect(...))} as a loop over its shards, or null. */
    private @Nullable Stmt shards(Stmt statement, Code code) {
        Expr added =
                statement instanceof Stmt.Increment increment && !increment.isJacobian() ? increment.value() : null;
        Expr mapped = added != null && added.calls("sum") ? added.children().get(0) : added;
        if (scope != Scope.DENSITIES
                || mapped == null
                || !mapped.calls("map_rect")
                || !(mapped.children().get(0) instanceof Expr.FunctionReference shard && isPlain(shard.function()))) {
            return null;
        }
        List<Expr> parts = mapped.children();
        return code.repeat(code.call("size", parts.get(2)), j -> {
            List<Stmt> steps = new ArrayList<>();
            List<Expr> arguments =
                    List.of(parts.get(1), code.at(parts.get(2), j), code.at(parts.get(3), j), code.at(parts.get(4), j));
            Expr result = Objects.requireNonNull(body(shard.function(), arguments, false, code, steps));
            boolean isListed = result.calls("transpose") && result.children().get(0) instanceof Expr.Aggregate;
            (isListed ? result.children().get(0).children() : List.of(result))
                    .forEach(term -> steps.add(code.addToTarget(term)));
            return code.block(steps);
        });
    }

    private boolean canInline(Expr.Call call) {
        if (!(call.callee() instanceof UserFunction function) || !isPlain(function)) {
            return false;
        } else if (call.suffix().isDensity()) {
            return function.parameters().get(0).rank() > 0
                    && !overloads.has(Suffix.RNG.on(Suffix.stem(function.name())));
        }
        return call.suffix() == Suffix.LP
                || ((call.suffix() == Suffix.NONE || call.suffix() == Suffix.RNG)
                        && function.parameters().stream().anyMatch(type -> type.rank() > 0));
    }

    /** Whether a call has its statement copied to each of its returns: one that returns early, or that censors by a flag. */
    private boolean isBranching(Expr expr) {
        if (scope == Scope.ALL
                || !(expr instanceof Expr.Call call && call.callee() instanceof UserFunction function)
                || !isWanted(function)
                || open.contains(function)
                || copies >= MOST_COPIES
                || canInline(call)) {
            return false;
        }
        List<Stmt> body = function.body().statements();
        boolean hidesTerms = call.suffix() == Suffix.LP
                || (call.type() == Type.REAL
                        && !overloads.has(Suffix.RNG.on(Suffix.stem(function.name())))
                        && censors(function));
        return hidesTerms && Choices.withoutReturns(body, exit -> exit) != null;
    }

    /** Whether a function takes a tail at its first argument, and no condition reads that. */
    private static boolean censors(UserFunction function) {
        List<Variable> variate =
                function.arguments().subList(0, Math.min(1, function.arguments().size()));
        List<Expr> parts = new ArrayList<>();
        List<Expr> conditions = new ArrayList<>();
        Trees.visitExpressions(function.body().statements(), parts::add);
        Trees.visit(function.body().statements(), statement -> {
            if (statement instanceof Stmt.If branch) {
                conditions.add(branch.condition());
            }
        });
        return Collections.disjoint(Trees.reads(conditions), variate)
                && parts.stream()
                        .anyMatch(part -> part.isLogTail()
                                && variate.contains(Trees.root(part.children().get(0))))
                && parts.stream()
                        .anyMatch(part -> part.suffix().isDensity()
                                && variate.contains(Trees.root(part.children().get(0))));
    }

    private boolean isPlain(UserFunction function) {
        List<Stmt> body = function.body().statements();
        List<Stmt> returns = new ArrayList<>();
        Trees.visit(body, statement -> {
            if (statement instanceof Stmt.Return) {
                returns.add(statement);
            }
        });
        boolean returnsLast = returns.isEmpty()
                ? function.result() == Type.VOID
                : returns.size() == 1 && returns.get(0) == body.get(body.size() - 1);
        return returnsLast && isWanted(function) && !open.contains(function) && copies < MOST_COPIES;
    }

    /** Adds a copy of the function's statements, and gives its result, if it has one. */
    private @Nullable Expr body(
            UserFunction function, List<Expr> arguments, boolean unnormalised, Code code, List<Stmt> before) {
        List<Stmt> copy = copy(function, arguments, unnormalised, code, before);
        open.add(function);
        Expr result = null;
        for (Stmt statement : copy) {
            if (statement instanceof Stmt.Return exit) {
                result = Trees.mapPresent(exit.value(), value -> expression(value, before));
            } else {
                add(statement, before);
            }
        }
        open.remove(function);
        return result;
    }

    /** The function's statements, after adding to {@code before} those that name its arguments. */
    private List<Stmt> copy(
            UserFunction function, List<Expr> arguments, boolean unnormalised, Code code, List<Stmt> before) {
        Map<Variable, Expr> values = new HashMap<>();
        for (int i = 0; i < arguments.size(); i++) {
            Variable argument = function.arguments().get(i);
            values.put(argument, code.let(argument.name(), arguments.get(i), before));
        }
        copies++;
        boolean keepsConstants = Suffix.of(function.name()).isDensity() && !unnormalised;
        return new CallCopier(values, keepsConstants).statements(function.body().statements());
    }

    /** Gives a copy its own locals, and the caller's values in place of the arguments. */
    private static final class CallCopier extends Renamer {
        /** In a density that is called with its constants, {@code _lupdf} keeps them too. */
        private final boolean keepsConstants;

        CallCopier(Map<Variable, Expr> values, boolean keepsConstants) {
            super(values);
            this.keepsConstants = keepsConstants;
        }

        @Override
        protected Variable introduce(Variable old) {
            return rename(old, new Variable(old.name(), old.type(), old.origin(), old.dataOnly(), old.span()));
        }

        @Override
        public Expr expression(Expr expr) {
            Expr copy = super.expression(expr);
            return keepsConstants && expr instanceof Expr.Call && copy instanceof Expr.Call call
                    ? new Expr.Call(call.callee(), call.arguments(), false, call.span())
                    : copy;
        }
    }
}
