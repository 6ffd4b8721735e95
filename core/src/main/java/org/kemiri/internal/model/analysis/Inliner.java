package org.kemiri.internal.model.analysis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.code.Overloads;
import org.kemiri.internal.model.tree.Builtins;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.Rewriter;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.UserFunction;
import org.kemiri.internal.model.tree.Variable;

/**
 * Writes out the calls that hide what a program does with its containers, so that an analysis sees those statements
 * too. A call stays if its function recurses or returns early, if it runs only conditionally, or if it is a density
 * that serves as a family: one of a single number, or one that has an {@code _rng}.
 */
public final class Inliner {
    /** Copies can double with each level of calls. */
    private static final int MOST_COPIES = 200;

    private final Overloads overloads;
    private final Predicate<UserFunction> isWanted;
    private final Set<UserFunction> open = new HashSet<>();
    private int copies;

    private Inliner(Overloads overloads, Predicate<UserFunction> isWanted) {
        this.isWanted = isWanted;
        this.overloads = overloads;
    }

    public static ModelTree inline(ModelTree program, Builtins builtins) {
        var inliner = new Inliner(new Overloads(builtins, program.functions()), function -> true);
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
                new Overloads(builtins, program.functions()),
                function -> Suffix.of(function.name()) == Suffix.LP || (splitsDensities && callsDensity(function)));
        return program.withBody(
                inliner.statements(program.transformedParameters()), inliner.statements(program.model()));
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
        if (!Trees.nested(statement).isEmpty()) {
            result.add(Trees.mapNested(statement, this::statements));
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
        } else if (statement instanceof Stmt.Tilde tilde && canInline(tilde.density())) {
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
        return returnsLast && isWanted.test(function) && !open.contains(function) && copies < MOST_COPIES;
    }

    /** Adds a copy of the function's statements, and gives its result, if it has one. */
    private @Nullable Expr body(
            UserFunction function, List<Expr> arguments, boolean unnormalised, Code code, List<Stmt> before) {
        Map<Variable, Expr> values = new HashMap<>();
        for (int i = 0; i < arguments.size(); i++) {
            Variable argument = function.arguments().get(i);
            values.put(argument, code.let(argument.name(), arguments.get(i), before));
        }
        copies++;
        open.add(function);
        Expr result = null;
        boolean keepsConstants = Suffix.of(function.name()).isDensity() && !unnormalised;
        for (Stmt statement :
                new Copier(values, keepsConstants).statements(function.body().statements())) {
            if (statement instanceof Stmt.Return exit) {
                result = Trees.mapPresent(exit.value(), value -> expression(value, before));
            } else {
                add(statement, before);
            }
        }
        open.remove(function);
        return result;
    }

    /** Gives a copy its own locals, and the caller's values in place of the arguments. */
    private static final class Copier extends Rewriter {
        private final Map<Variable, Expr> values;

        /** In a density that is called with its constants, {@code _lupdf} keeps them too. */
        private final boolean keepsConstants;

        Copier(Map<Variable, Expr> values, boolean keepsConstants) {
            this.keepsConstants = keepsConstants;
            this.values = values;
        }

        @Override
        protected Variable introduce(Variable old) {
            var fresh = new Variable(old.name(), old.type(), old.origin(), old.dataOnly(), old.span());
            values.put(old, new Expr.Read(fresh, old.span()));
            return fresh;
        }

        @Override
        public Expr expression(Expr expr) {
            if (!(expr instanceof Expr.Read read)) {
                Expr copy = super.expression(expr);
                return keepsConstants && copy instanceof Expr.Call call
                        ? new Expr.Call(call.callee(), call.arguments(), false, call.span())
                        : copy;
            }
            Expr value = values.getOrDefault(read.variable(), read);
            return value instanceof Expr.Read other ? new Expr.Read(other.variable(), read.span()) : value;
        }
    }
}
