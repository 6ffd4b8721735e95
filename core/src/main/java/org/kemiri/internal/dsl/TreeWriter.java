package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.tree.Constraint;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.SizedType;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.Variable;
import org.kemiri.internal.model.tree.Variable.Origin;
import org.kemiri.internal.transform.Structure;

/** Collects the blocks of a Java model's tree. Its subclasses say what becomes of each statement. */
abstract class TreeWriter {
    final Graph graph;

    /** Has the sizes, and the data that has no gaps. */
    final Scope checks;

    final Scope model;

    /** The generated quantities. */
    final Scope outputs;

    /** The declarations of the outputs, in the order of the draws. */
    final List<Stmt> columns = new ArrayList<>();

    private final Set<Term> shared = new HashSet<>();
    private final List<Stmt.Declare> data = new ArrayList<>();
    private final List<Stmt.Declare> parameters = new ArrayList<>();

    /**
     * @param sized the axes whose sizes are data
     * @param replaced terms that stand for others
     * @param ofTheFit the terms whose values the data in hand does not give
     */
    TreeWriter(
            Graph graph,
            Predicate<Axis> sized,
            Map<Term, String> frozen,
            Map<Term, Term> replaced,
            Set<Term> ofTheFit) {
        this.graph = graph;
        Map<Term, Term> hidden = new HashMap<>(replaced);
        ofTheFit.forEach(term -> hidden.put(term, Term.symbol("fitted", term.type(), term.axes())));
        checks = new Scope(Map.of(), hidden, Span.at(graph.name));
        for (Axis axis : graph.axes) {
            if (sized.test(axis)) {
                checks.bind(axis.size(), readSize(axis));
            }
        }
        model = new Scope(frozen, replaced, checks.span);
        outputs = new Scope(frozen, replaced, checks.span);
        for (Axis axis : graph.axes) {
            model.bind(axis.size(), checks.size(axis));
            outputs.bind(axis.size(), checks.size(axis));
        }
    }

    final Expr readSize(Axis axis) {
        return declare(data, axis.name(), Origin.DATA, SizedType.of(Type.INT, List.of()));
    }

    /** Makes what is written next point to a statement's line. */
    final void at(Declaration statement) {
        checks.span = statement.place;
        model.span = checks.span;
        outputs.span = checks.span;
    }

    /** Computes the bases of smooths as the data is bound, and not again for each draw. */
    final void shareBases(Declaration statement) {
        for (Term term : Term.inOrder(statement.arguments())) {
            Expr value = Bases.isCostly(term) && shared.add(term) ? checks.find(term) : null;
            if (value != null) {
                SizedType type = SizedType.of(Type.MATRIX, checks.sizes(term.axes()));
                Expr basis = declare(checks.statements, "basis", Origin.TRANSFORMED_DATA, type);
                checks.assign(basis, value);
                List.of(checks, model, outputs).forEach(scope -> scope.bind(term, basis));
            }
        }
    }

    /** Reads a variable as data. If it may have gaps, it is held as reals, and no term gets it for its value. */
    final Expr read(Declaration variable, boolean mayHaveGaps) {
        SizedType type = type(variable, variable.isRandom() ? byLaw(variable, false) : Constraint.Structure.NONE);
        Expr value = declare(data, variable.name, Origin.DATA, mayHaveGaps ? type.asReal() : type);
        for (Scope scope : mayHaveGaps ? List.<Scope>of() : List.of(checks, model, outputs)) {
            scope.bind(variable, value);
        }
        Term asGiven = graph.sumOrder.asGiven(variable);
        for (Scope scope : asGiven == variable.term ? List.<Scope>of() : List.of(model, outputs)) {
            scope.bind(asGiven, variable.range == null ? value : scope.fromZero(value));
        }
        return value;
    }

    /** Declares a variable as a parameter, which its law confines. */
    final Expr unknown(Declaration variable) {
        return unknown(variable, byLaw(variable, variable.law().isUnbounded() && !variable.isNonCentred()));
    }

    final Expr unknown(Declaration variable, Constraint constraint) {
        Expr value = parameter(variable.name, type(variable, constraint));
        model.bind(variable, value);
        outputs.bind(variable, value);
        return value;
    }

    final Expr parameter(String name, SizedType type) {
        return declare(parameters, name, Origin.PARAMETER, type);
    }

    /** Declares a variable of the draws that the model computes. */
    final Expr output(List<Stmt> among, String name, SizedType type) {
        return declare(among, name, among == columns ? Origin.TRANSFORMED_PARAMETER : Origin.GENERATED, type);
    }

    final void derive(List<Stmt> among, Declaration derived) {
        outputs.assign(
                output(among, derived.name, type(derived, Constraint.Structure.NONE)), outputs.value(derived.term));
    }

    /** The density statements of all the events of a variable, or of those of data that are not missing. */
    static Scan.Visit density(Expr whole, boolean mayHaveGaps) {
        return (scope, indices, density) -> {
            Expr event = scope.element(whole, indices);
            if (mayHaveGaps) {
                scope.when(scope.isNaN(event), gap -> {}, given -> given.statements.add(density.apply(event)));
            } else {
                scope.statements.add(density.apply(event));
            }
        };
    }

    final ModelTree tree() {
        List<Stmt> generated = SplitDensity.concat(columns, List.of(new Stmt.Block(outputs.statements, outputs.span)));
        return new ModelTree(List.of(), data, checks.statements, parameters, List.of(), model.statements, generated);
    }

    /** A matrix whose rows are events is an array of vectors. */
    final SizedType type(Declaration variable, Constraint constraint) {
        List<Expr> sizes = checks.sizes(variable.axes());
        boolean isArray = sizes.size() > (variable.term.type() == org.kemiri.internal.ir.Type.INT ? 0 : 1)
                && (sizes.size() == 1 || (variable.isRandom() && variable.law().rank() == 1));
        Type element = Scope.type(variable.term.type(), isArray ? sizes.size() - 1 : sizes.size());
        return isArray
                ? new SizedType.Array(sizes.get(0), leaf(element, sizes.subList(1, sizes.size()), constraint))
                : leaf(element, sizes, constraint);
    }

    static SizedType leaf(Type type, List<Expr> sizes, Constraint constraint) {
        return new SizedType.Leaf(type, sizes, constraint);
    }

    private static Constraint byLaw(Declaration variable, boolean isFree) {
        Structure structure =
                variable.law().law == null ? Structure.NONE : variable.law().law.structure();
        return new Constraint.ByLaw(
                Constraint.Structure.valueOf(structure.name()), isFree, variable.isNonCentred(), false);
    }

    final Expr declare(List<? super Stmt.Declare> block, String name, Origin origin, SizedType type) {
        boolean isData = origin == Origin.DATA || origin == Origin.TRANSFORMED_DATA;
        var variable = new Variable(name, type.type(), origin, isData, checks.span);
        block.add(new Stmt.Declare(variable, type, null, checks.span));
        return new Expr.Read(variable, checks.span);
    }
}
