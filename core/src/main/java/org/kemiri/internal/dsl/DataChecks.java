package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.dsl.LawTerm.Argument;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.law.Marginal;
import org.kemiri.internal.law.Operand;
import org.kemiri.internal.model.builtin.Operation;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.Variable;
import org.kemiri.internal.tensor.Sizes;
import org.kemiri.internal.tensor.Tensor;
import org.kemiri.internal.transform.Elements;

/** Writes the checks of one distribution that need the data alone. An argument that needs more stands as NaN. */
final class DataChecks {
    private final Declaration variable;
    private final @Nullable Expr observed;

    /** The terms that the symbols of a series stand for at its first step. */
    private final Map<Term, Term> origins = new HashMap<>();

    private DataChecks(Declaration variable, @Nullable Expr observed) {
        this.variable = variable;
        this.observed = observed;
    }

    /** @param scope has values for the data, and for nothing else */
    static void write(Scope scope, Declaration variable, @Nullable Expr observed) {
        LawTerm distribution = variable.law();
        invoke(scope, scope.sizes(variable.axes()), (builder, in) -> {
            Sizes.checkNew(
                    builder,
                    variable.name,
                    in.stream().map(size -> size.at(builder)).toList());
            return Tensor.scalar(Node.of(0.0));
        });
        if (distribution.rank() == 0) {
            scope.prepare(distribution.terms(), variable.axes());
            // A generator lacks the observations, and so keeps only the first of these.
            new DataChecks(variable, null).write(scope, distribution);
            if (observed != null) {
                new DataChecks(variable, observed).write(scope, distribution);
            }
        }
    }

    private void write(Scope scope, LawTerm distribution) {
        List<LawTerm> steps = distribution.isSeries() ? distribution.parts : List.of(distribution);
        if (steps.size() == 1) {
            scope.forEach(variable.axes(), (inner, indices) -> check(inner, steps.get(0), indices));
        }
        if (distribution.panel != null) {
            Expr previous = scope.let(scope.value(distribution.panel.previous()), Variable.Origin.BOUND);
            if (steps.size() == 2) {
                scope.forEach(
                        variable.axes(),
                        (row, at) -> row.when(
                                row.element(previous, at),
                                later -> check(later, steps.get(1), at),
                                first -> check(first, steps.get(0), at)));
            }
            return;
        } else if (distribution.isSeries()) {
            Expr size = scope.size(variable.axes().get(0));
            scope.when(size, some -> checkFirst(some, distribution), none -> {});
        }
        if (steps.size() == 2) {
            scope.loop(2, scope.size(variable.axes().get(0)), (inner, t) -> check(inner, steps.get(1), List.of(t)));
        }
    }

    private void checkFirst(Scope scope, LawTerm series) {
        for (int i = 0; i < series.stateCount(); i++) {
            Expr initial = scope.find(series.arguments.get(i));
            if (initial != null) {
                scope.bind(series.symbols.get(i), scope.local("state", initial));
                origins.put(series.symbols.get(i), series.arguments.get(i));
            }
        }
        scope.prepare(series.parts.get(0).terms(), variable.axes());
        check(scope, series.parts.get(0), List.of(scope.integer(1)));
    }

    private void check(Scope scope, LawTerm step, List<Expr> indices) {
        At<Expr> at = new At<>(variable.axes(), indices);
        List<Expr> arguments = new ArrayList<>(indices);
        List<List<Term>> sources = new ArrayList<>();
        List<Boolean> known = new ArrayList<>();
        for (Argument operand : step.operands) {
            boolean isKnown = scope.find(operand.term()) != null;
            known.add(isKnown);
            arguments.add(scope.at(
                    isKnown ? operand.term() : Term.constant(org.kemiri.internal.ir.Type.REAL, Double.NaN),
                    at,
                    operand.own()));
            sources.add(isKnown && observed == null ? sources(operand.term()) : List.of());
        }
        if (observed != null) {
            arguments.add(scope.element(observed, indices));
        }
        for (List<Term> ofOperand : sources) {
            ofOperand.stream().filter(this::fits).forEach(source -> arguments.add(scope.at(source, at, List.of())));
        }
        invoke(scope, arguments, (builder, in) -> emit(builder, in, step, known, sources));
    }

    private static void invoke(Scope scope, List<Expr> arguments, Operation.Rule check) {
        scope.statements.add(
                new Stmt.Invoke(new Operation("check", Type.REAL, null, check).of(arguments, scope.span), scope.span));
    }

    /** @param in the indices, the operands, and then the observation or the elements of the sources */
    private Tensor emit(Builder builder, List<Tensor> in, LawTerm step, List<Boolean> known, List<List<Term>> sources) {
        int rank = variable.axes().size();
        List<Node> indices =
                in.stream().limit(rank).map(index -> index.at(builder).minus(1)).toList();
        List<Operand> operands = new ArrayList<>();
        known.forEach(isKnown -> operands.add(new Operand(in.get(rank + operands.size()), isKnown)));
        List<Tensor> rest = in.subList(rank + operands.size(), in.size());
        return builder.about(() -> Elements.name(builder, variable.name, indices), () -> {
            Marginal marginal = step.scalar().at(builder, operands);
            if (observed == null) {
                marginal.checkData(bad -> blame(builder, operands.indexOf(bad), sources, rest, indices));
            } else {
                Node y = rest.get(0).at(builder);
                Node shown = step.type() == org.kemiri.internal.ir.Type.INT ? y.toInt() : y;
                builder.require(
                        y.isNaN().or(marginal.admits(y)), "the value {} is outside the support of {}", shown, step);
            }
            return Tensor.scalar(Node.of(0.0));
        });
    }

    /** Lists the data behind a bad argument. */
    private void blame(
            Builder builder, int operand, List<List<Term>> sources, List<Tensor> values, List<Node> indices) {
        int next = (int) sources.stream()
                .limit(Math.max(operand, 0))
                .flatMap(List::stream)
                .filter(this::fits)
                .count();
        String lead = ". It depends only on data: ";
        for (Term source : operand < 0 ? List.<Term>of() : sources.get(operand)) {
            builder.text("{}", lead);
            lead = ", ";
            if (fits(source)) {
                Elements.name(builder, source.toString(), new At<>(variable.axes(), indices).indicesFor(source.axes()));
                builder.text(" = {}", values.get(next++).at(builder));
            } else {
                builder.text("{}", source);
            }
        }
    }

    private boolean fits(Term source) {
        return At.fits(source.axes(), variable.axes());
    }

    /** The named variables that a term is computed from. */
    private List<Term> sources(Term term) {
        List<Term> sources = new ArrayList<>();
        for (Term leaf : Term.leaves(List.of(term))) {
            Term origin = origins.get(leaf);
            sources.addAll(origin == null ? List.of(leaf) : sources(origin));
        }
        return sources;
    }
}
