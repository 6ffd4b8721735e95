package org.kemiri.internal.model.idiom;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.analysis.Coverage;
import org.kemiri.internal.model.analysis.Dependencies;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.analysis.Tails;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.code.Overloads;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Operator;
import org.kemiri.internal.model.tree.Rewriter;
import org.kemiri.internal.model.tree.Signature;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.UserFunction;
import org.kemiri.internal.model.tree.Variable;

/**
 * Runs statements on symbols. For each number and each vector of reals it holds a formula for the value at one point
 * of a program, in terms of the values that other variables have at that point. Parts of a formula may be unknown.
 */
final class Symbols {
    /** A formula can double with each assignment. */
    private static final int MOST_NODES = 500;

    static final int MOST_LISTED = 32;

    private static final List<String> RESHAPES = List.of("transpose", "to_vector", "to_row_vector", "to_array_1d");

    private final Overloads overloads;
    private final Map<Variable, Expr> values = new LinkedHashMap<>();

    /** These get no formula, as what matters is their type. */
    final Set<Variable> simplexes;

    /** Stands for the sum of the terms, or for a function's result. Null if neither is wanted. */
    private @Nullable Variable result;

    /** The callees of the formulas that no program can hold. */
    private sealed interface Form extends Signature {
        @Override
        default String name() {
            return toString();
        }

        @Override
        default List<Type> parameters() {
            return List.of();
        }
    }

    private record Opaque(Type result) implements Form {}

    /** A vector, from its size and its element at the counter. */
    private record Each(Type result, Variable counter) implements Form {}

    /** A vector, from its elements. */
    private record Listed(Type result) implements Form {}

    Symbols(Overloads overloads, Set<Variable> simplexes) {
        this.overloads = overloads;
        this.simplexes = simplexes;
    }

    private Symbols copy() {
        var copy = new Symbols(overloads, simplexes);
        copy.values.putAll(values);
        return copy;
    }

    /** The state on entering the statements nested in one, on any pass. */
    Symbols inside(Stmt outer) {
        var inner = copy();
        if (Dependencies.isLoop(outer)) {
            inner.forget(assigned(outer));
        }
        return inner;
    }

    /** Whether a formula is one that a program can hold. */
    static boolean isWritable(Expr formula) {
        return !Trees.any(formula, part -> form(part) != null);
    }

    private static @Nullable Form form(Expr formula) {
        return formula instanceof Expr.Call call && call.callee() instanceof Form form ? form : null;
    }

    static Variable scalar(Type type, Span span) {
        return new Variable("k", type, Variable.Origin.BOUND, false, span);
    }

    /** Runs a statement, and gives what it adds to the target. */
    Expr total(Stmt statement) {
        Variable sum = scalar(Type.REAL, statement.span());
        result = sum;
        values.put(sum, new Expr.RealLiteral(0, statement.span()));
        run(statement);
        return valueOf(sum);
    }

    /** What a variable, an element or a call of a user's function stands for, one step further. Null if nothing. */
    @Nullable
    Expr expand(Expr expr) {
        Expr next = null;
        if (expr instanceof Expr.Promote && expr.type().isScalar()) {
            next = expr.children().get(0);
        } else if (expr instanceof Expr.Read read) {
            next = values.get(read.variable());
        } else if (isElement(expr)) {
            Expr vector = expr.children().get(0);
            Expr whole = vector instanceof Expr.Read ? expand(vector) : vector;
            next = whole == null ? null : reduce(whole, literal(expr.children().get(1)));
        } else if (expr instanceof Expr.Call call && call.callee() instanceof UserFunction function) {
            boolean drawsItself = overloads.has(Suffix.RNG.on(Suffix.stem(function.name())));
            next = call.type() != Type.REAL || call.suffix().hasEffect() || drawsItself
                    ? null
                    : returned(call, function);
        }
        return next == null || form(next) instanceof Opaque ? null : next;
    }

    /** The size of a vector that was declared here or written out, or that is a function of each element of one. */
    @Nullable
    Expr size(Expr vector, Function<Expr, @Nullable Expr> ofDeclared) {
        if (form(vector) instanceof Each) {
            return vector.children().get(0);
        } else if (form(vector) instanceof Listed || vector instanceof Expr.Aggregate) {
            return new Expr.IntLiteral(vector.children().size(), vector.span());
        } else if (vector instanceof Expr.Read read && values.containsKey(read.variable())) {
            return size(valueOf(read.variable()), ofDeclared);
        } else if (vector.calls("rep_vector")) {
            return vector.children().get(1);
        } else if (isElementwise(vector)
                || isReshaped(vector)
                || vector.calls("softmax")
                || vector.calls("log_softmax")) {
            Expr first = vector.children().get(0);
            return size(first.type().isScalar() ? vector.children().get(1) : first, ofDeclared);
        }
        return ofDeclared.apply(vector);
    }

    private static boolean isElement(Expr expr) {
        return expr instanceof Expr.Indexed indexed && indexed.base().type().rank() == 1 && expr.type() == Type.REAL;
    }

    private static boolean isElementwise(Expr vector) {
        return vector.calls("log") || vector.calls("add") || vector.calls("subtract");
    }

    private static boolean isReshaped(Expr vector) {
        return RESHAPES.stream().anyMatch(vector::calls)
                && vector.children().get(0).type().rank() == 1
                && !vector.children().get(0).type().isIntegral();
    }

    private Expr literal(Expr index) {
        return index instanceof Expr.Read read && values.get(read.variable()) instanceof Expr.IntLiteral known
                ? known
                : index;
    }

    private Expr element(Expr vector, Expr position) {
        Expr reduced = reduce(vector, position);
        return reduced != null ? reduced : code(vector).at(vector, position);
    }

    /** An element as something simpler than indexing, if the vector's form allows. */
    private @Nullable Expr reduce(Expr vector, Expr position) {
        List<Expr> parts = vector.children();
        if (form(vector) instanceof Each each) {
            return replace(parts.get(1), each.counter, position);
        } else if (form(vector) instanceof Listed || vector instanceof Expr.Aggregate) {
            return position instanceof Expr.IntLiteral at && at.value() >= 1 && at.value() <= parts.size()
                    ? parts.get(at.value() - 1)
                    : null;
        } else if (isElementwise(vector)) {
            List<Expr> own = parts.stream()
                    .map(part -> part.type().isScalar() ? part : element(part, position))
                    .toList();
            return overloads.findBuiltIn(((Expr.Call) vector).callee().name(), own, vector.span());
        } else if (vector.calls("log_softmax")) {
            return code(vector).call("log", element(code(vector).call("softmax", parts), position));
        }
        return isReshaped(vector) ? element(parts.get(0), position) : vector.calls("rep_vector") ? parts.get(0) : null;
    }

    private Expr replace(Expr formula, Variable variable, Expr value) {
        if (formula instanceof Expr.Read read) {
            return read.variable().equals(variable) ? value : formula;
        }
        Expr changed = Trees.mapChildren(formula, part -> replace(part, variable, value));
        return isElement(changed) && form(changed.children().get(0)) != null
                ? element(changed.children().get(0), literal(changed.children().get(1)))
                : changed;
    }

    void run(Stmt statement) {
        if (statement instanceof Stmt.Declare declare) {
            declare(declare);
        } else if (statement instanceof Stmt.Let let) {
            values.put(let.variable(), let.value());
        } else if (statement instanceof Stmt.Assign assign) {
            assign(assign);
        } else if (statement instanceof Stmt.Block block) {
            block.statements().forEach(this::run);
            for (Stmt inner : block.statements()) {
                if (inner instanceof Stmt.Declare || inner instanceof Stmt.Let) {
                    Variable local = Objects.requireNonNull(Dependencies.defined(inner));
                    detach(local);
                    values.remove(local);
                }
            }
        } else if (statement instanceof Stmt.If branch) {
            branch(branch);
        } else if (Dependencies.isLoop(statement)) {
            loop(statement);
        } else if (result != null && Idioms.isTerm(statement)) {
            Expr term = Trees.expressions(statement).get(0);
            Expr sum = valueOf(result);
            values.put(
                    result,
                    term.type().isScalar()
                            ? code(term).apply(sum, Operator.ADD, truncated(statement, term))
                            : blank(sum));
        }
    }

    /** A term, less the mass that its truncation keeps. */
    private Expr truncated(Stmt statement, Expr term) {
        if (statement instanceof Stmt.Tilde tilde && tilde.truncation() != null) {
            Expr mass = Tails.logMass(tilde.density(), tilde.truncation(), overloads);
            return mass == null ? blank(term) : code(term).apply(term, Operator.SUBTRACT, mass);
        }
        return term;
    }

    private void declare(Stmt.Declare declare) {
        Variable variable = declare.variable();
        Type type = variable.type();
        Expr initial = declare.initial();
        if (type.isScalar()) {
            values.put(variable, initial == null ? opaque(type, declare.span()) : initial);
        } else if (type.isNumeric() && type.rank() == 1 && !type.isIntegral() && !simplexes.contains(variable)) {
            values.put(
                    variable,
                    each(
                            type,
                            declare.sized().sizes().get(0),
                            k -> initial == null ? opaque(Type.REAL, k.span()) : element(initial, k)));
        }
    }

    private void assign(Stmt.Assign assign) {
        Variable variable = Objects.requireNonNull(Trees.root(assign.place()));
        Expr old = valueOf(variable);
        Expr value = replace(assign.value(), variable, old);
        Expr size = form(old) instanceof Each || form(old) instanceof Listed ? size(old, unused -> null) : null;
        Expr now = blank(old);
        if (assign.place() instanceof Expr.Read) {
            now = size == null ? value : each(old.type(), size, k -> element(value, k));
        } else if (size != null
                && isElement(assign.place())
                && assign.place().children().get(0) instanceof Expr.Read
                && literal(size) instanceof Expr.IntLiteral count
                && count.value() <= MOST_LISTED
                && literal(assign.place().children().get(1)) instanceof Expr.IntLiteral position) {
            List<Expr> elements = IntStream.rangeClosed(1, count.value())
                    .mapToObj(i -> i == position.value()
                            ? value
                            : element(old, code(old).integer(i)))
                    .toList();
            now = new Expr.Call(new Listed(old.type()), elements, false, old.span());
        }
        detach(variable);
        values.replace(variable, bounded(now));
    }

    private void branch(Stmt.If branch) {
        Variable condition = scalar(Type.INT, branch.span());
        values.put(condition, branch.condition());
        Set<Variable> assigned = assigned(branch);
        assigned.forEach(this::detach);
        Symbols ifTrue = after(branch.ifTrue());
        Symbols ifFalse = after(branch.ifFalse());
        for (Variable variable : assigned) {
            Expr a = ifTrue.valueOf(variable);
            Expr chosen = code(a).choose(valueOf(condition), a, ifFalse.valueOf(variable));
            values.replace(variable, a.type().isScalar() ? bounded(chosen) : blank(valueOf(variable)));
        }
        values.remove(condition);
    }

    private Symbols after(@Nullable Stmt statement) {
        var later = copy();
        later.result = result;
        if (statement != null) {
            later.run(new Stmt.Block(List.of(statement), statement.span()));
        }
        return later;
    }

    private void loop(Stmt loop) {
        Set<Variable> assigned = assigned(loop);
        assigned.forEach(this::detach);
        Map<Variable, Expr> before = new HashMap<>(values);
        forget(assigned);
        Map<Variable, Expr> filled = new HashMap<>();
        for (Variable variable : assigned) {
            Expr old = before.get(variable);
            if (loop instanceof Stmt.For counted && old != null && sweeps(counted, old)) {
                filled.put(variable, filled(variable, old, counted));
            }
        }
        values.putAll(filled);
    }

    private boolean sweeps(Stmt.For loop, Expr vector) {
        Expr size = form(vector) == null ? null : size(vector, unused -> null);
        return size != null
                && isWritable(size)
                && Coverage.same(literal(loop.first()), code(vector).integer(1))
                && Coverage.same(literal(loop.last()), literal(size))
                && !Dependencies.jumpsOut(loop.body());
    }

    /** A vector after a loop over its positions, if each pass uses only its own element. */
    private Expr filled(Variable vector, Expr old, Stmt.For loop) {
        Variable cell = scalar(Type.REAL, loop.span());
        Expr counter = code(old).read(loop.variable());
        Expr own = code(old).at(code(old).read(vector), counter);
        Stmt body = new Rewriter() {
            @Override
            public Expr expression(Expr expr) {
                return Coverage.same(expr, own) ? code(expr).read(cell) : super.expression(expr);
            }
        }.statement(loop.body());
        List<Expr> expressions = new ArrayList<>();
        Trees.visit(List.of(body), statement -> expressions.addAll(Trees.expressions(statement)));
        if (Trees.reads(expressions).contains(vector)) {
            return blank(old);
        }
        var pass = copy();
        pass.values.put(cell, element(old, counter));
        pass = pass.after(body);
        // What a pass leaves in other variables, the next may change.
        assigned(loop).forEach(pass::detach);
        Expr element = pass.valueOf(cell);
        return bounded(each(
                old.type(),
                Objects.requireNonNull(size(old, unused -> null)),
                k -> replace(element, loop.variable(), k)));
    }

    private Expr returned(Expr.Call call, UserFunction function) {
        Variable returned = scalar(Type.REAL, call.span());
        List<Stmt> steps = new ArrayList<>();
        for (int i = 0; i < call.arguments().size(); i++) {
            steps.add(new Stmt.Let(function.arguments().get(i), call.arguments().get(i), call.span()));
        }
        steps.addAll(assigning(code(call).read(returned), function.body().statements()));
        var inner = copy();
        inner.values.put(returned, opaque(Type.REAL, call.span()));
        inner.run(code(call).block(steps));
        return inner.valueOf(returned);
    }

    /** A function's statements, with an assignment for each return, and what follows a branch moved into it. */
    private List<Stmt> assigning(Expr result, List<Stmt> statements) {
        List<Stmt> steps = new ArrayList<>();
        for (int i = 0; i < statements.size(); i++) {
            Stmt statement = statements.get(i);
            List<Stmt> rest = statements.subList(i + 1, statements.size());
            if (!returns(statement)) {
                steps.add(statement);
                continue;
            } else if (statement instanceof Stmt.Return exit) {
                steps.add(new Stmt.Assign(result, Objects.requireNonNull(exit.value()), exit.span()));
            } else if (statement instanceof Stmt.Block block) {
                steps.addAll(assigning(result, SplitDensity.concat(block.statements(), rest)));
            } else if (statement instanceof Stmt.If) {
                steps.add(Trees.mapNested(
                        withElse((Stmt.If) statement), inner -> assigning(result, SplitDensity.concat(inner, rest))));
            }
            break;
        }
        return steps;
    }

    private static Stmt withElse(Stmt.If branch) {
        Stmt nothing = new Stmt.Block(List.of(), branch.span());
        return new Stmt.If(
                branch.condition(),
                branch.ifTrue(),
                Objects.requireNonNullElse(branch.ifFalse(), nothing),
                branch.span());
    }

    private static boolean returns(Stmt statement) {
        return statement instanceof Stmt.Return
                || Trees.nested(statement).stream().anyMatch(Symbols::returns);
    }

    private Set<Variable> assigned(Stmt outer) {
        Set<Variable> assigned = new LinkedHashSet<>();
        Trees.visit(List.of(outer), statement -> {
            if (statement instanceof Stmt.Assign) {
                assigned.add(Objects.requireNonNull(Dependencies.defined(statement)));
            } else if (result != null && Idioms.isTerm(statement)) {
                assigned.add(result);
            }
        });
        return assigned;
    }

    /** Before a variable changes, puts its value in the formulas that mention it. */
    private void detach(Variable variable) {
        Expr value = valueOf(variable);
        values.replaceAll((other, formula) -> Trees.reads(List.of(formula)).contains(variable)
                ? bounded(replace(formula, variable, value))
                : formula);
    }

    private void forget(Set<Variable> variables) {
        variables.forEach(this::detach);
        variables.forEach(variable -> values.replace(variable, blank(valueOf(variable))));
    }

    private Expr valueOf(Variable variable) {
        return values.getOrDefault(variable, opaque(variable.type(), variable.span()));
    }

    private Expr bounded(Expr formula) {
        int[] nodes = {0};
        return Trees.any(formula, unused -> ++nodes[0] > MOST_NODES) ? opaque(formula.type(), formula.span()) : formula;
    }

    /** Keeps a vector's size, and nothing else. */
    private Expr blank(Expr formula) {
        Expr size = form(formula) == null ? null : size(formula, unused -> null);
        return size == null
                ? opaque(formula.type(), formula.span())
                : each(formula.type(), size, k -> opaque(Type.REAL, k.span()));
    }

    private static Expr opaque(Type type, Span span) {
        return new Expr.Call(new Opaque(type), List.of(), false, span);
    }

    private static Expr each(Type type, Expr size, UnaryOperator<Expr> element) {
        Variable counter = scalar(Type.INT, size.span());
        Expr body = element.apply(new Expr.Read(counter, size.span()));
        return new Expr.Call(new Each(type, counter), List.of(size, body), false, size.span());
    }

    private Code code(Expr near) {
        return new Code(overloads, near.span());
    }
}
