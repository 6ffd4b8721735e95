package org.kemiri.stan.internal.check;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.code.Promotions;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Index;
import org.kemiri.internal.model.tree.Operator;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.Variable;
import org.kemiri.internal.model.tree.Variable.Origin;
import org.kemiri.stan.internal.syntax.ParsedExpr;
import org.kemiri.stan.internal.syntax.Statement;

/** Checks assignments, and rewrites the compound and unpacking ones as plain ones. */
final class AssignmentChecker {
    private final CheckContext context;
    private final ExpressionChecker expressions;

    AssignmentChecker(CheckContext context, ExpressionChecker expressions) {
        this.context = context;
        this.expressions = expressions;
    }

    Stmt check(Statement.Assignment assignment) {
        Operator operator = assignment.operator();
        Span span = assignment.span();
        if (operator == Operator.ADD
                && assignment.place() instanceof ParsedExpr.Name name
                && (name.name().equals("target") || name.name().equals("jacobian"))
                && context.variable(name.name()) == null) {
            return increment(name.name().equals("jacobian"), assignment.value(), span);
        }
        Expr place = expressions.check(assignment.place());
        Expr value = expressions.check(assignment.value());
        List<Stmt> steps = new ArrayList<>();
        if ((operator == Operator.ELEMENT_MULTIPLY || operator == Operator.ELEMENT_DIVIDE)
                && place.type().realPart().isScalar()) {
            throw Diagnostic.error(span, "'" + operator.symbol() + "=' is for vectors and matrices; leave out the dot");
        }
        if (operator != null) {
            place = withIndicesFixed(place, steps);
            value = expressions.operators.binary(
                    operator, place, value, place.span().to(value.span()));
        }
        assign(place, value, span, steps);
        if (place instanceof Expr.Aggregate) {
            checkIndependent(steps);
        }
        return steps.size() == 1 ? steps.get(0) : new Stmt.Block(steps, span);
    }

    private Stmt increment(boolean isJacobian, ParsedExpr term, Span span) {
        if (isJacobian && !context.mayChangeJacobian()) {
            throw CallChecker.misplaced("jacobian +=", "transformed parameters and _jacobian functions", span);
        }
        if (!isJacobian && !context.mayChangeTarget()) {
            throw CallChecker.misplaced("target +=", "the model block and _lp functions", span);
        }
        Expr value = expressions.check(term);
        if (!value.type().isNumeric()) {
            throw Diagnostic.error(value.span(), value.type() + " cannot be added to the log density");
        }
        return new Stmt.Increment(
                isJacobian, Promotions.promote(value, value.type().asReal()), span);
    }

    private void assign(Expr place, Expr value, Span span, List<Stmt> steps) {
        String text = Diagnostic.quote(place.span());
        Expr converted = Promotions.require(value, place.type(), "the value assigned to " + text);
        if (place instanceof Expr.Aggregate parts && place.type() instanceof Type.Tuple) {
            // A copy even of a plain variable, whose slots the assignments may overwrite.
            var copy = new Variable("tuple", converted.type(), Origin.BOUND, converted.dataOnly(), span);
            steps.add(new Stmt.Let(copy, converted, span));
            Expr whole = new Expr.Read(copy, span);
            for (int i = 0; i < parts.elements().size(); i++) {
                assign(parts.elements().get(i), new Expr.Slot(whole, i, value.span()), span, steps);
            }
            return;
        }
        checkWritable(place);

        steps.add(new Stmt.Assign(place, converted, span));
    }

    /** The places that a tuple is unpacked into must not depend on the order of the writes. */
    private static void checkIndependent(List<Stmt> steps) {
        Set<Variable> written = new HashSet<>();
        List<Expr> earlier = new ArrayList<>();
        for (Stmt step : steps) {
            if (step instanceof Stmt.Assign assign) {
                Expr place = assign.place();
                Variable variable = Objects.requireNonNull(Trees.root(place));
                Set<Variable> read = Trees.reads(List.of(place));
                read.remove(variable);
                written.add(variable);
                if (earlier.stream().anyMatch(other -> mayOverlap(place, other))
                        || !Collections.disjoint(read, written)) {
                    throw Diagnostic.error(
                            place.span(), "this place uses a variable that the same statement has assigned already");
                }
                earlier.add(place);
            }
        }
    }

    /** Places in one variable are surely apart only if they take different slots of a tuple. */
    private static boolean mayOverlap(Expr a, Expr b) {
        List<Integer> first = slotsTaken(a);
        List<Integer> second = slotsTaken(b);
        int common = Math.min(first.size(), second.size());
        return Objects.equals(Trees.root(a), Trees.root(b))
                && first.subList(0, common).equals(second.subList(0, common));
    }

    private static List<Integer> slotsTaken(Expr place) {
        List<Integer> slots = place instanceof Expr.Read
                ? new ArrayList<>()
                : slotsTaken(place.children().get(0));
        if (place instanceof Expr.Slot slot) {
            slots.add(slot.slot());
        }
        return slots;
    }

    private void checkWritable(Expr place) {
        Variable variable = Trees.root(place);
        if (variable == null) {
            throw Diagnostic.error(place.span(), "only a variable or a part of one can be assigned");
        }
        Origin origin = variable.origin();
        if (origin != Origin.LOCAL && origin != context.topLevelOrigin()) {
            String reason = switch (origin) {
                case BOUND -> "is a loop variable";
                case ARGUMENT -> "is a function's argument\nCopy it to a local variable first.";
                default -> "belongs to an earlier block (" + variable.span() + ")";
            };
            throw Diagnostic.error(place.span(), "'" + variable + "' cannot be assigned: it " + reason);
        }
        for (Expr outer = place;
                !(outer instanceof Expr.Read);
                outer = outer.children().get(0)) {
            if (outer.children().get(0) instanceof Expr.Indexed inner
                    && !inner.indices().stream().allMatch(Index.Single.class::isInstance)) {
                throw Diagnostic.error(
                        place.span(),
                        "on the left of an assignment, only the last brackets can hold a range or an array"
                                + "\nMerge the brackets, as in x[1:2, 3].");
            }
        }
    }

    /** A compound assignment mentions its place twice, but an index must be drawn only once. */
    private Expr withIndicesFixed(Expr place, List<Stmt> steps) {
        if (!(place instanceof Expr.Indexed indexed)) {
            return place instanceof Expr.Slot
                    ? Trees.mapChildren(place, inner -> withIndicesFixed(inner, steps))
                    : place;
        }
        Expr base = withIndicesFixed(indexed.base(), steps);
        Code code = context.code(place.span());
        List<Index> indices = Trees.mapIndices(
                indexed.indices(), index -> hasEffect(index) ? code.let("index", index, steps) : index);
        return new Expr.Indexed(base, indices, place.type(), place.span());
    }

    private static boolean hasEffect(Expr expr) {
        return Trees.any(expr, part -> part.suffix().hasEffect());
    }
}
