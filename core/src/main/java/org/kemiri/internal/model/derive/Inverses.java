package org.kemiri.internal.model.derive;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.analysis.Coverage;
import org.kemiri.internal.model.analysis.Dependencies;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.analysis.Variate;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Index;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.Variable;

/** Solves the assignments of a computed variable for the data and parameters that they read. */
final class Inverses {
    private final SplitDensity density;
    private final Predicate<Variable> isSource;

    /** For each definition, the assignments that undo it. */
    final IdentityHashMap<Stmt, List<Stmt>> undone = new IdentityHashMap<>();

    final Set<Variable> sources = new LinkedHashSet<>();

    private Inverses(SplitDensity density, Predicate<Variable> isSource) {
        this.density = density;
        this.isSource = isSource;
    }

    /**
     * Null unless each element is a copy of a source's, or an invertible function of data with no Jacobian in the
     * parameters. Whether the elements pair off one to one shows only with the data.
     */
    static @Nullable Inverses of(Variable computed, SplitDensity density, Predicate<Variable> isSource) {
        Dependencies dependencies = density.dependencies();
        List<Stmt> definitions = dependencies.definitions(computed);
        if (definitions.isEmpty()
                || !(definitions.get(0) instanceof Stmt.Declare declaration)
                || !computed.type().isNumeric()
                || dependencies.enclosing(declaration).stream().anyMatch(Dependencies::isLoop)
                || !Trees.reads(Trees.expressions(declaration.sized())).stream().allMatch(Inverses::isGlobalData)) {
            return null;
        }
        var inverses = new Inverses(density, isSource);
        for (Stmt definition : definitions) {
            Code code = density.code(definition.span());
            List<Stmt> steps = new ArrayList<>();
            Expr initial = declaration.initial();
            boolean isSolved = definition instanceof Stmt.Assign assign
                    ? inverses.solve(assign.value(), assign.place(), true, code, steps)
                    : definition == declaration
                            && (initial == null || inverses.solve(initial, code.read(computed), true, code, steps));
            if (!isSolved || dependencies.ofControl(definition).stream().anyMatch(SplitDensity::isParameter)) {
                return null;
            }
            inverses.undone.put(
                    definition, steps.stream().map(step -> settled(step, code)).toList());
        }
        return inverses.sources.isEmpty() ? null : inverses;
    }

    /** One vectorised step undoes differences only as far as their next element, so it is repeated. */
    private static Stmt settled(Stmt step, Code code) {
        return step instanceof Stmt.Assign assign
                        && assign.place() instanceof Expr.Indexed
                        && !assign.place().type().isScalar()
                        && Censoring.mentions(List.of(step), Objects.requireNonNull(Trees.root(assign.place()))) > 1
                ? code.repeat(code.call("size", assign.place()), pass -> step)
                : step;
    }

    private static boolean isGlobalData(Variable variable) {
        return variable.origin() == Variable.Origin.DATA || variable.origin() == Variable.Origin.TRANSFORMED_DATA;
    }

    private boolean solve(Expr formula, Expr value, boolean isCopy, Code code, List<Stmt> steps) {
        List<Expr> parts = formula.children();
        Variable root = Trees.root(formula);
        if (root != null) {
            if (!isSource.test(root) || !isAssignable(formula, true) || (!isCopy && SplitDensity.isParameter(root))) {
                return false;
            }
            sources.add(root);
            return steps.add(code.assign(formula, value));
        } else if (formula instanceof Expr.Conditional choice) {
            List<Stmt> ifTrue = new ArrayList<>();
            List<Stmt> ifFalse = new ArrayList<>();
            return !density.dependsOnParameters(choice.condition())
                    && solve(choice.ifTrue(), value, isCopy, code, ifTrue)
                    && solve(choice.ifFalse(), value, isCopy, code, ifFalse)
                    && steps.add(code.when(choice.condition(), code.block(ifTrue), code.block(ifFalse)));
        } else if (Stream.of("append_row", "append_col", "append_array").anyMatch(formula::calls)
                && formula.type().rank() == 1) {
            return solve(parts.get(0), end(value, parts.get(0), true, code), isCopy, code, steps)
                    && solve(parts.get(1), end(value, parts.get(1), false, code), isCopy, code, steps);
        } else if (formula instanceof Expr.Aggregate) {
            return IntStream.range(0, parts.size())
                    .allMatch(i -> solve(parts.get(i), code.at(value, code.integer(i + 1)), isCopy, code, steps));
        } else if (parts.size() == 1 && isReshaped(formula)) {
            Type type = parts.get(0).type();
            String name = type == Type.VECTOR ? "to_vector" : type == Type.ROW_VECTOR ? "to_row_vector" : "to_array_1d";
            return solve(parts.get(0), code.call(name, value), isCopy, code, steps);
        }
        for (int inner = 0; inner < parts.size(); inner++) {
            if (canUndo(formula, inner)) {
                Expr undone = LeftSide.undo(new Variate.Layer(formula, inner), value, operand -> operand, code);
                return solve(parts.get(inner), undone, false, code, steps);
            }
        }
        return false;
    }

    /** The first or last elements of a container, in the shape of {@code part}. */
    private static Expr end(Expr whole, Expr part, boolean isFirst, Code code) {
        return part.type().isScalar()
                ? code.at(whole, isFirst ? code.integer(1) : code.call("size", whole))
                : code.call(isFirst ? "head" : "tail", whole, code.call("size", part));
    }

    private static boolean isAssignable(Expr place, boolean isOutermost) {
        return place instanceof Expr.Indexed indexed
                ? (isOutermost || indexed.indices().stream().allMatch(Index.Single.class::isInstance))
                        && isAssignable(indexed.base(), false)
                : place instanceof Expr.Read;
    }

    private static boolean isReshaped(Expr formula) {
        Type inner = formula.children().get(0).type();
        return inner.rank() == 1
                && !inner.isIntegral()
                && Stream.of("transpose", "to_vector", "to_row_vector", "to_array_1d")
                        .anyMatch(formula::calls);
    }

    /** Of the sums with a parameter, only a difference reads as a residual. */
    private boolean canUndo(Expr formula, int inner) {
        Expr child = formula.children().get(inner);
        Set<Variable> own = Trees.reads(List.of(child));
        own.removeIf(variable -> !isSource.test(variable)
                || variable.type().rank() < child.type().rank());
        if (own.isEmpty()
                || !child.type().equals(formula.type())
                || child.type().isIntegral()) {
            return false;
        } else if (Variate.isInvertible(formula)) {
            return true;
        } else if (formula.children().size() != 2) {
            return false;
        }
        Expr operand = formula.children().get(1 - inner);
        if (formula.calls("subtract")) {
            return !Trees.any(
                    operand,
                    part -> part instanceof Expr.Call call
                            && call.arguments().stream()
                                    .anyMatch(argument ->
                                            argument instanceof Expr.Read read && own.contains(read.variable())));
        }
        boolean isScaling = operand.type().isScalar()
                ? formula.calls("multiply") || (inner == 0 && formula.calls("divide"))
                : formula.calls("elt_multiply") || (inner == 0 && formula.calls("elt_divide"));
        boolean isEarlier = inner == 0
                && !formula.calls("add")
                && operand instanceof Expr.Indexed
                && own.contains(Trees.root(operand));
        return (isScaling || formula.calls("add"))
                && !density.dependsOnParameters(operand)
                && (isEarlier || Collections.disjoint(density.dependencies().of(List.of(operand)), own));
    }

    /** Whether the text shows that the steps give every element of a source a value. */
    boolean fills(Variable source) {
        var coverage = new Coverage(density, source);
        undone.forEach((definition, steps) -> steps.forEach(step -> {
            if (step instanceof Stmt.Assign assign && Trees.root(assign.place()) == source) {
                coverage.add(definition, Variate.ofPlace(assign.place()));
            }
        }));
        return coverage.isComplete();
    }
}
