package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.kemiri.ModelException;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.model.TreeSource;
import org.kemiri.internal.model.builtin.Builtin;
import org.kemiri.internal.model.code.Overloads;
import org.kemiri.internal.model.code.Spelling;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.tensor.Reductions;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Tensor;
import org.kemiri.internal.transform.Structure;
import org.kemiri.util.internal.Plural;

/** The operations on terms. Each checks that the dims of its operands agree. */
final class Formulas {
    private static final List<String> COMPARISONS = List.of("lessThan", "atMost", "greaterThan", "atLeast", "equalTo");

    /** The operations that make integers of integers. */
    private static final List<String> KEEP_WHOLE = List.of(
            "real",
            "current",
            "at",
            "plus",
            "minus",
            "times",
            "negate",
            "oneMinus",
            "abs",
            "square",
            "min",
            "max",
            "sum",
            "least",
            "greatest");

    private Formulas() {}

    static Term map(String operation, Term x, UnaryOperator<Node> function) {
        return Elementwise.term(
                operation,
                x.axes(),
                List.of(x),
                (builder, at) -> function.apply(at.get(0).toReal()),
                (builder, in) -> in.get(0).map(Type.REAL, element -> function.apply(element.toReal())));
    }

    /** Combines elements at equal positions. The operand with fewer dims is repeated along the others. */
    static Term zip(String operation, Term x, Term y, BinaryOperator<Node> function) {
        return combine(
                operation,
                List.of(x, y),
                (builder, at) -> function.apply(at.get(0).toReal(), at.get(1).toReal()));
    }

    /** Like {@link #zip}, for any number of operands, whose elements keep their types. */
    static Term combine(String operation, List<Term> operands, BiFunction<Builder, List<Node>, Node> function) {
        Term widest = Collections.max(operands, Comparator.comparingInt(Term::rank));
        List<Axis> axes = widest.axes();
        for (Term operand : operands) {
            if (!At.fits(operand.axes(), axes)) {
                throw operands.indexOf(operand) < operands.indexOf(widest)
                        ? mismatch(operation, operand, widest)
                        : mismatch(operation, widest, operand);
            }
        }
        return Elementwise.term(operation, axes, operands, function, (builder, in) -> {
            List<Tensor> values = new ArrayList<>();
            in.forEach(value -> values.add(value.rank() < axes.size() ? value.stored(builder) : value));
            return Tensor.of(Type.REAL, in.get(operands.indexOf(widest)).sizes(), (inner, indices) -> {
                At<Node> at = new At<>(axes, indices);
                List<Node> elements = new ArrayList<>();
                for (int i = 0; i < values.size(); i++) {
                    elements.add(values.get(i)
                            .at(inner, at.indicesFor(operands.get(i).axes())));
                }
                return function.apply(inner, elements).toReal();
            });
        });
    }

    static Term where(List<Term> operands) {
        Term condition = operands.get(0);
        return combine(
                "where",
                List.of(
                        condition,
                        Elementwise.guarded(operands.get(1), condition, true),
                        Elementwise.guarded(operands.get(2), condition, false)),
                (b, x) -> Node.select(x.get(0), x.get(1).toReal(), x.get(2).toReal()));
    }

    /** One of Stan's functions of single numbers, for each element. */
    static Term call(String function, List<Term> operands) {
        Builtin builtin = scalarBuiltin(function, operands);
        return combine(Elementwise.CALL + function, operands, (builder, elements) -> {
            List<Tensor> arguments = new ArrayList<>();
            for (Node element : elements) {
                boolean isInteger = builtin.parameters().get(arguments.size()).isIntegral();
                arguments.add(Tensor.scalar(isInteger ? element.toInt() : element.toReal()));
            }
            return builtin.emit(builder, arguments, Collections.nCopies(arguments.size(), false), false)
                    .get(0)
                    .at(builder);
        });
    }

    /** An overload of reals comes first, so that nothing is rounded that need not be. */
    private static Builtin scalarBuiltin(String function, List<Term> operands) {
        var overloads = new Overloads(TreeSource.BUILTINS, List.of());
        Span nowhere = Span.at("");
        if (!overloads.has(function)) {
            throw Mistake.of("no function is called " + function + Spelling.didYouMean(function, overloads.names()));
        }
        for (boolean takesIntegers : List.of(false, true)) {
            List<Expr> arguments = operands.stream()
                    .<Expr>map(operand -> takesIntegers && isWhole(operand)
                            ? new Expr.IntLiteral(0, nowhere)
                            : new Expr.RealLiteral(0, nowhere))
                    .toList();
            Expr.Call call = overloads.find(function, arguments, nowhere);
            if (call != null
                    && call.callee() instanceof Builtin builtin
                    && call.type().isScalar()
                    && !call.suffix().hasEffect()) {
                return builtin;
            }
        }
        throw Mistake.of("call needs a function that takes " + Plural.count(operands.size(), "number")
                + ", gives one, and draws none. " + function + " takes "
                + String.join("; ", TreeSource.BUILTINS.describe(function)));
    }

    /** Whether it is sure to hold integers, whatever its type. */
    static boolean isWhole(Term formula) {
        Set<Term> whole = new HashSet<>();
        for (Term term : Term.inOrder(List.of(formula))) {
            double value = term.isConstant() ? Double.parseDouble(term.toString()) : Double.NaN;
            List<Term> inputs = term.inputs();
            boolean isNamed = term.name() != null && !inputs.isEmpty();
            if (term.type() == Type.INT
                    || value == (int) value
                    || COMPARISONS.stream().anyMatch(term::applies)
                    || (term.applies("where") && whole.containsAll(inputs.subList(1, 3)))
                    || ((isNamed || KEEP_WHOLE.stream().anyMatch(term::applies)) && whole.containsAll(inputs))) {
                whole.add(term);
            }
        }
        return whole.contains(formula);
    }

    /** The nearest integer above each element, or below it. */
    static Term rounded(Term x, boolean isUp) {
        return x.type() == Type.INT
                ? x
                : Term.of(
                        isUp ? "ceiling_int" : "floor_int",
                        Type.INT,
                        x.axes(),
                        List.of(x),
                        (builder, in) -> in.get(0)
                                .map(Type.INT, v -> (isUp ? v.negate().floor().negate() : v.floor()).toInt()));
    }

    /** Drops the first axis, at a position from 0 that is itself a formula. */
    static Term pick(Term source, Term position) {
        String where = Mistake.caller();
        List<Axis> axes = source.axes();
        return Term.of("pick", Type.REAL, axes.subList(1, axes.size()), List.of(source, position), (builder, in) -> {
                    Node wanted = in.get(1).at(builder);
                    Node size = in.get(0).size(0);
                    String before = builder.at(where);
                    builder.insist(
                            wanted.ge(0).and(wanted.lt(size)).and(wanted.toInt().eq(wanted)),
                            "{} has no position {}, counting from 0, as {} = {}",
                            source,
                            wanted,
                            axes.get(0),
                            size);
                    builder.at(before);
                    return Shapes.real(in.get(0).slice(0, wanted.toInt()));
                })
                .spanning(axes.subList(0, 1));
    }

    /** The elements or rows of {@code source} at the positions in {@code index}, which points into {@code range}. */
    static Term gather(Term source, Term index, Axis range) {
        if (source.rank() == 0 || source.axes().get(0) != range) {
            throw Mistake.of(index + " points into " + range + ", but " + source + " lies along " + source.axes());
        }
        return Term.of(
                "at",
                source.type(),
                replaceFirst(source.axes(), index.axes().get(0)),
                List.of(source, index),
                (b, in) -> {
                    Tensor stored = in.get(0).stored(b);
                    Tensor positions = in.get(1);
                    return Tensor.of(
                            source.type(),
                            replaceFirst(stored.sizes(), positions.size(0)),
                            (inner, at) -> stored.at(inner, replaceFirst(at, positions.at(inner, at.get(0)))));
                });
    }

    /** Drops an axis by fixing its position. */
    static Term slice(Term source, int axis, int position) {
        List<Axis> rest = new ArrayList<>(source.axes());
        Axis dropped = rest.remove(axis);
        if (position < 0 || (dropped.isFixed() && position >= dropped.fixedSize())) {
            throw Mistake.of(source + " has no position " + position + ", counting from 0"
                    + (dropped.isFixed() ? ", as " + dropped + " = " + dropped.fixedSize() : ""));
        }
        String where = Mistake.caller();
        return Term.of("slice" + axis + "_" + position, Type.REAL, rest, List.of(source), (builder, in) -> {
                    Node size = in.get(0).size(axis);
                    String before = builder.at(where);
                    builder.insist(
                            size.gt(position).and(Node.of(position).ge(0)),
                            "{} has no position {}, counting from 0, as {} = {}",
                            source,
                            position,
                            dropped,
                            size);
                    builder.at(before);
                    return Shapes.real(in.get(0).slice(axis, Node.of(position)));
                })
                .spanning(List.of(dropped));
    }

    /** One number from all the elements. */
    static Term summary(String operation, Term x, BiFunction<Builder, Tensor, Node> function) {
        return whole(operation, x, List.of(), (builder, value) -> Tensor.scalar(function.apply(builder, value)));
    }

    /** A result along {@code axes}, each of whose elements may depend on all of {@code x}. */
    static Term whole(String operation, Term x, List<Axis> axes, BiFunction<Builder, Tensor, Tensor> function) {
        return Term.of(operation, Type.REAL, axes, List.of(x), (b, in) -> function.apply(b, Shapes.real(in.get(0))))
                .spanning(x.axes());
    }

    static Term list(Axis axis, List<Term> elements) {
        if (axis.isFixed() && axis.fixedSize() != elements.size()) {
            throw Mistake.of("a vector lists " + Plural.count(elements.size(), "element") + ", but " + axis + " = "
                    + axis.fixedSize());
        }
        List<Term> inputs = new ArrayList<>(elements);
        inputs.add(axis.size());
        return Term.of("vector", Type.REAL, List.of(axis), inputs, (builder, in) -> {
                    List<Node> nodes = new ArrayList<>();
                    for (Tensor input : in) {
                        nodes.add(input.at(builder));
                    }
                    Node size = nodes.remove(elements.size());
                    builder.insist(
                            size.eq(nodes.size()), "a vector lists {} elements, but {} = {}", nodes.size(), axis, size);
                    return Shapes.list(builder, Type.REAL, nodes);
                })
                .spanning(List.of(axis));
    }

    /** The logs of probabilities that sum to 1 along the last axis, which is checked. */
    static Term logOfSimplex(Term probabilities) {
        return Term.of("log_simplex", Type.REAL, probabilities.axes(), List.of(probabilities), (builder, in) -> {
            Tensor stored = in.get(0).stored(builder);
            Structure.SIMPLEX.check(builder, probabilities.toString(), stored);
            return stored.map(Type.REAL, Node::log);
        });
    }

    /** Along the last axis. */
    static Term logSoftmax(Term logits) {
        return Term.of("log_softmax", Type.REAL, logits.axes(), List.of(logits), (builder, in) -> {
            Tensor value = in.get(0);
            if (value.rank() == 1) {
                return Reductions.logSoftmax(builder, value);
            }
            Tensor logs = Tensor.allocate(builder, "logs", Type.REAL, value.sizes(), 0);
            builder.loop(
                    value.size(0),
                    row -> logs.slice(0, row).assign(builder, Reductions.logSoftmax(builder, value.slice(0, row))));
            return logs;
        });
    }

    static ModelException mismatch(String operation, Term x, Term y) {
        return Mistake.of(operation + " cannot combine " + x + ", along " + x.axes() + ", with " + y + ", along "
                + y.axes() + ". To look a group's value up for each row, use at(index)");
    }

    private static <T> List<T> replaceFirst(List<T> list, T first) {
        List<T> replaced = new ArrayList<>(list);
        replaced.set(0, first);
        return replaced;
    }
}
