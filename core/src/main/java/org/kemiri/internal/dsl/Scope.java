package org.kemiri.internal.dsl;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.builtin.Operation;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Index;
import org.kemiri.internal.model.tree.SizedType;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.Variable;
import org.kemiri.internal.tensor.Tensor;

/** One list of statements of the tree, with the terms that have a value there. A term is named when first needed. */
final class Scope {
    /** A chain of unstored elementwise terms is cut at this length, as reading an element recurses through it. */
    private static final int LONGEST_CHAIN = 128;

    final List<Stmt> statements = new ArrayList<>();
    Span span;

    private final Map<Term, Expr> values;

    /** The summaries that keep their fitted values, with their keys. */
    private final Map<Term, String> frozen;

    /** The terms that stand for others. */
    private final Map<Term, Term> replaced;

    Scope(Map<Term, String> frozen, Map<Term, Term> replaced, Span span) {
        this(new HashMap<>(), frozen, replaced, span);
    }

    private Scope(Map<Term, Expr> values, Map<Term, String> frozen, Map<Term, Term> replaced, Span span) {
        this.replaced = replaced;
        this.values = values;
        this.frozen = frozen;
        this.span = span;
    }

    /** A scope for a block, a loop or a branch, whose values do not outlive it. */
    Scope nested() {
        return new Scope(new HashMap<>(values), frozen, replaced, span);
    }

    Stmt block(Consumer<Scope> body) {
        Scope inner = nested();
        body.accept(inner);
        return new Stmt.Block(inner.statements, span);
    }

    void when(Expr condition, Consumer<Scope> ifTrue, Consumer<Scope> ifFalse) {
        statements.add(new Stmt.If(condition, block(ifTrue), block(ifFalse), span));
    }

    void loop(int first, Expr last, BiConsumer<Scope, Expr> body) {
        var counter = new Variable("i", Type.INT, Variable.Origin.BOUND, true, span);
        statements.add(new Stmt.For(
                counter, integer(first), last, block(inner -> body.accept(inner, new Expr.Read(counter, span))), span));
    }

    /** Loops over the positions of some axes, the first one fastest. */
    void forEach(List<Axis> axes, BiConsumer<Scope, List<Expr>> body) {
        if (axes.isEmpty()) {
            body.accept(this, List.of());
            return;
        }
        loop(
                1,
                size(axes.get(axes.size() - 1)),
                (outer, last) -> outer.forEach(
                        axes.subList(0, axes.size() - 1),
                        (inner, rest) -> body.accept(inner, SplitDensity.concat(rest, List.of(last)))));
    }

    void assign(Expr place, Expr value) {
        statements.add(new Stmt.Assign(place, value, span));
    }

    /** A real that never counts as data. */
    Expr local(String name, Expr initial) {
        var variable = new Variable(name, Type.REAL, Variable.Origin.LOCAL, false, span);
        var type = SizedType.of(Type.REAL, List.of());
        statements.add(new Stmt.Declare(variable, type, map("real", Type.REAL, initial, Node::toReal), span));
        return new Expr.Read(variable, span);
    }

    /** Likewise for a vector. */
    Expr localVector(String name, Expr size, Expr initial) {
        var variable = new Variable(name, Type.VECTOR, Variable.Origin.LOCAL, false, span);
        var type = SizedType.of(Type.VECTOR, List.of(size));
        statements.add(new Stmt.Declare(variable, type, initial, span));
        return new Expr.Read(variable, span);
    }

    Expr integer(int value) {
        return new Expr.IntLiteral(value, span);
    }

    Expr element(Expr whole, List<Expr> indices) {
        List<Index> singles = indices.stream().<Index>map(Index.Single::new).toList();
        return indices.isEmpty()
                ? whole
                : new Expr.Indexed(whole, singles, whole.type().isIntegral() ? Type.INT : Type.REAL, span);
    }

    Expr call(String name, Type result, List<Expr> arguments, Operation.Rule rule) {
        return new Operation(name, result, null, rule).of(arguments, span);
    }

    /** Applies a function to a number, or to each element. */
    Expr map(String name, Type result, Expr operand, UnaryOperator<Node> function) {
        return call(name, result, List.of(operand), (builder, in) -> in.get(0).map(elementType(result), function));
    }

    Expr isNaN(Expr number) {
        return map("is_nan", Type.INT, number, Node::isNaN);
    }

    void bind(Term term, Expr value) {
        values.put(term, value);
    }

    /** The positions in an index count from 0 in terms, and from 1 in the tree. */
    void bind(Declaration variable, Expr value) {
        bind(variable.term, variable.range == null ? value : fromZero(value));
    }

    Expr fromZero(Expr positions) {
        return map("from_zero", positions.type(), positions, position -> position.minus(1));
    }

    /** Binds each {@link Term#current} symbol that the terms read, if what it is taken from has a value by now. */
    void bindCurrent(List<Term> terms, At<Expr> at) {
        for (Term term : Term.inOrder(terms)) {
            if (term.isCurrent()
                    && !values.containsKey(term)
                    && find(term.inputs().get(0)) != null) {
                bind(term, let(at(term.inputs().get(0), at, term.axes()), Variable.Origin.BOUND));
            }
        }
    }

    /** A term whose rule makes random draws, under a name that says so. */
    Expr random(Term draw) {
        List<Expr> inputs = draw.inputs().stream().map(this::value).toList();
        return call(
                Suffix.RNG.on(draw.operation()),
                type(draw.type(), draw.rank()),
                inputs,
                Objects.requireNonNull(draw.rule()));
    }

    Expr value(Term term) {
        return Objects.requireNonNull(find(term), "a term reads a variable that has no value");
    }

    Expr size(Axis axis) {
        return value(axis.size());
    }

    List<Expr> sizes(List<Axis> axes) {
        return axes.stream().map(this::size).toList();
    }

    /** A term at one position of some axes. It still lies along {@code own}, to which it is repeated if need be. */
    Expr at(Term term, At<Expr> at, List<Axis> own) {
        if (own.isEmpty()) {
            return element(value(term), at.indicesFor(term.axes()));
        } else if (own.equals(term.axes())) {
            return value(term);
        }
        List<Expr> arguments = SplitDensity.concat(SplitDensity.concat(List.of(value(term)), at.indices()), sizes(own));
        return call("along", type(term.type(), own.size()), arguments, (builder, in) -> {
            List<Node> numbers =
                    in.stream().skip(1).map(number -> number.at(builder)).toList();
            List<Node> fixed = numbers.stream()
                    .limit(at.axes().size())
                    .map(index -> index.minus(1))
                    .toList();
            return Tensor.of(
                    term.type(),
                    numbers.subList(fixed.size(), numbers.size()),
                    (inner, rest) -> in.get(0)
                            .at(
                                    inner,
                                    new At<>(SplitDensity.concat(at.axes(), own), SplitDensity.concat(fixed, rest))
                                            .indicesFor(term.axes())));
        });
    }

    /** Before a loop over {@code axes}: names all that can be known of the terms, storing what will be read again. */
    void prepare(List<Term> terms, List<Axis> axes) {
        for (Term term : terms) {
            Expr value = find(term);
            if (value != null && term.rank() > 0 && !term.axes().containsAll(axes)) {
                bind(term, let(value, Variable.Origin.BOUND));
            }
        }
    }

    /** Null if the term reads a variable that has no value. Uses a work list, as formulas can be very deep. */
    @Nullable
    Expr find(Term root) {
        Set<Term> unknown = new HashSet<>();
        Deque<Term> pending = new ArrayDeque<>();
        pending.push(root);
        while (!pending.isEmpty()) {
            Term term = pending.peek();
            int waiting = pending.size();
            Term substitute = replaced.get(term);
            if (substitute != null && !values.containsKey(term)) {
                Expr value = find(substitute);
                if (value != null) {
                    values.put(term, value);
                } else {
                    unknown.add(term);
                }
            } else if (!values.containsKey(term) && !unknown.contains(term)) {
                List<Expr> inputs = new ArrayList<>();
                for (Term input : term.inputs()) {
                    Expr value = values.get(input);
                    if (value != null) {
                        inputs.add(value);
                    } else if (!unknown.contains(input)) {
                        pending.push(input);
                    }
                }
                if (pending.size() > waiting) {
                    continue;
                }
                Operation.Rule rule = term.rule();
                if (rule == null || inputs.size() < term.inputs().size()) {
                    unknown.add(term);
                } else {
                    values.put(term, define(term, rule, inputs));
                }
            }
            pending.pop();
        }
        return values.get(root);
    }

    private Expr define(Term term, Operation.Rule rule, List<Expr> inputs) {
        if (term.isConstant()) {
            double value = Double.parseDouble(term.operation());
            return term.type() == org.kemiri.internal.ir.Type.INT
                    ? integer((int) value)
                    : new Expr.RealLiteral(value, span);
        }
        var operation = new Operation(
                term.name() == null ? term.operation() + "_of" : "named",
                type(term.type(), term.rank()),
                frozen.get(term),
                rule);
        return let(operation.of(inputs, span), isStored(term) ? Variable.Origin.BOUND : Variable.Origin.FORMULA);
    }

    static boolean isStored(Term term) {
        return term.rank() == 0 || term.depth() % LONGEST_CHAIN == 0;
    }

    Expr let(Expr value, Variable.Origin origin) {
        var variable = new Variable("term", value.type(), origin, value.dataOnly(), span);
        statements.add(new Stmt.Let(variable, value, span));
        return new Expr.Read(variable, span);
    }

    static Type type(org.kemiri.internal.ir.Type element, int rank) {
        if (element == org.kemiri.internal.ir.Type.INT) {
            return Type.INT.array(rank);
        }
        return rank < 3 ? List.of(Type.REAL, Type.VECTOR, Type.MATRIX).get(rank) : Type.REAL.array(rank);
    }

    private static org.kemiri.internal.ir.Type elementType(Type type) {
        return type.isIntegral() ? org.kemiri.internal.ir.Type.INT : org.kemiri.internal.ir.Type.REAL;
    }
}
