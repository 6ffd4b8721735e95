package org.kemiri.internal.model.derive;

import static org.kemiri.internal.model.tree.Operator.GREATER;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.kemiri.internal.model.analysis.Dependencies;
import org.kemiri.internal.model.analysis.Slicer;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.UserFunction;
import org.kemiri.internal.model.tree.Variable;

/**
 * Makes a function of statements. What they read from outside becomes its arguments, and so does each real that they
 * always compute from such values alone. A variable from outside that they change is copied.
 */
final class Closure extends Copier {
    /** The values to pass after the function's own arguments, with the numbers first. */
    final List<Expr> captured = new ArrayList<>();

    final UserFunction function;

    private final Map<Variable, Expr> arguments = new LinkedHashMap<>();
    private final Set<Variable> inside = new HashSet<>();
    private final Code code;
    private boolean alwaysRuns = true;

    /** @param body it ends by returning a value of the type {@code result} */
    Closure(String name, List<Variable> own, List<Stmt> body, Type result, Dependencies dependencies, Code code) {
        super(Map.of(), true);
        this.code = code;
        inside.addAll(own);
        Set<Variable> changed = new LinkedHashSet<>();
        Trees.visit(
                body,
                statement ->
                        (statement instanceof Stmt.Assign ? changed : inside).add(Dependencies.defined(statement)));
        changed.removeAll(inside);
        List<Stmt> statements = new ArrayList<>();
        for (Variable variable : changed) {
            Stmt.Declare old = Slicer.unconstrained(
                    (Stmt.Declare) dependencies.definitions(variable).get(0));
            statements.add(statement(new Stmt.Declare(variable, old.sized(), code.read(variable), old.span())));
            inside.add(variable);
        }
        statements.addAll(statements(body));
        List<Variable> passed = arguments.keySet().stream()
                .sorted(Comparator.comparing(argument -> argument.type().rank()))
                .toList();
        passed.forEach(argument -> captured.add(arguments.get(argument)));
        function = define(name, SplitDensity.concat(own, passed), statements, result, code);
    }

    static UserFunction define(String name, List<Variable> arguments, List<Stmt> body, Type result, Code code) {
        var function =
                new UserFunction(name, arguments, Collections.nCopies(arguments.size(), false), result, code.span());
        function.define(new Stmt.Block(body, code.span()));
        return function;
    }

    /** A function that takes arguments of the types of {@code examples}, and returns one expression. */
    static UserFunction define(String name, List<Expr> examples, Code code, Function<List<Expr>, Expr> body) {
        List<Variable> arguments =
                examples.stream().map(example -> argument(example.type(), code)).toList();
        Expr result = body.apply(arguments.stream().map(code::read).toList());
        return define(name, arguments, List.of(new Stmt.Return(result, code.span())), result.type(), code);
    }

    static Variable argument(Type type, Code code) {
        return new Variable("argument", type, Variable.Origin.ARGUMENT, false, code.span());
    }

    @Override
    public Stmt statement(Stmt statement) {
        boolean before = alwaysRuns;
        alwaysRuns &= statement instanceof Stmt.Block || Trees.nested(statement).isEmpty();
        Stmt copy = super.statement(statement);
        alwaysRuns = before;
        return copy;
    }

    @Override
    public Expr expression(Expr expr) {
        Set<Variable> read = Trees.reads(List.of(expr));
        boolean isOutside = !read.isEmpty() && Collections.disjoint(read, inside);
        if (expr instanceof Expr.Read single) {
            return isOutside
                    ? values.computeIfAbsent(single.variable(), variable -> capture(expr))
                    : super.expression(expr);
        } else if (isOutside
                && ((alwaysRuns && expr.type() == Type.REAL) || isLag(expr))
                && !Trees.any(expr, part -> part.suffix().hasEffect())) {
            return capture(expr);
        }
        boolean before = alwaysRuns;
        alwaysRuns &= !(expr instanceof Expr.Conditional || expr instanceof Expr.Logical);
        Expr copy = super.expression(expr);
        alwaysRuns = before;
        return copy;
    }

    /** An element that its own condition keeps in range, as {@link Region#on} writes it. */
    private static boolean isLag(Expr expr) {
        return expr instanceof Expr.Conditional choice
                && choice.ifTrue() instanceof Expr.Indexed element
                && choice.condition().calls(GREATER.function())
                && choice.condition().children().get(0) == element.children().get(1);
    }

    private Expr capture(Expr value) {
        Variable argument = argument(value.type(), code);
        arguments.put(argument, value);
        return new Expr.Read(argument, value.span());
    }
}
