package org.kemiri.stan.internal.check;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.code.Promotions;
import org.kemiri.internal.model.tree.Constraint;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.SizedType;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.Variable;
import org.kemiri.internal.model.tree.Variable.Origin;
import org.kemiri.stan.internal.syntax.ParsedExpr;
import org.kemiri.stan.internal.syntax.Statement;
import org.kemiri.stan.internal.syntax.TypeTerm;

/** Checks declarations, with their sizes and constraints. */
final class DeclarationChecker {
    private final CheckContext context;
    private final ExpressionChecker expressions;

    DeclarationChecker(CheckContext context, ExpressionChecker expressions) {
        this.context = context;
        this.expressions = expressions;
    }

    /** A value that mentions its own variable, as {@code rep_vector(0, rows(v))} may, is assigned afterwards. */
    List<Stmt> check(Statement.Declarator declarator, Origin origin, Span span) {
        SizedType sized = sized(declarator.type(), 0, origin);
        ParsedExpr term = declarator.initial();

        Variable variable = context.declare(declarator.name(), sized.type(), origin, context.isDataOnly());
        Stmt bare = new Stmt.Declare(variable, sized, null, span);
        if (term == null) {
            return List.of(bare);
        }
        Expr initial = Promotions.require(expressions.check(term), variable.type(), "the value of '" + variable + "'");
        return initial.mentions(variable)
                ? List.of(bare, new Stmt.Assign(new Expr.Read(variable, variable.span()), initial, span))
                : List.of(new Stmt.Declare(variable, sized, initial, span));
    }

    private SizedType sized(TypeTerm term, int arrayRank, Origin origin) {
        if (term instanceof TypeTerm.Array array) {
            return new SizedType.Array(size(array.size(), origin), sized(array.element(), arrayRank + 1, origin));
        }
        if (term instanceof TypeTerm.Tuple tuple) {
            return new SizedType.Tuple(
                    tuple.slots().stream().map(slot -> sized(slot, 0, origin)).toList());
        }
        var leaf = (TypeTerm.Leaf) term;
        if (leaf.type() == Type.INT && (origin == Origin.PARAMETER || origin == Origin.TRANSFORMED_PARAMETER)) {
            throw Diagnostic.error(
                    leaf.span(),
                    "a variable of the " + context.section + " block cannot be int"
                            + (origin == Origin.PARAMETER
                                    ? "\nThe sampler needs gradients: sum a discrete unknown out with log_sum_exp."
                                    : "\nDeclare it inside braces, or in transformed data."));
        }
        if (origin == Origin.LOCAL
                && (leaf.structure() != Constraint.Structure.NONE
                        || !leaf.attributes().isEmpty())) {
            throw Diagnostic.error(
                    leaf.span(), "a local variable cannot be constrained\nDeclare it as a plain " + leaf.type() + ".");
        }
        List<Expr> sizes = leaf.sizes().stream().map(size -> size(size, origin)).toList();
        return new SizedType.Leaf(
                leaf.type(), sizes, constraint(leaf, leaf.type().array(arrayRank)));
    }

    private Expr size(ParsedExpr term, Origin origin) {
        context.inOutputSize = origin != Origin.LOCAL;
        Expr size = expressions.integer(term, "a size");
        context.inOutputSize = false;
        return size;
    }

    private Constraint constraint(TypeTerm.Leaf leaf, Type whole) {
        Expr lower = attribute(leaf, "lower", whole);
        Expr upper = attribute(leaf, "upper", whole);
        if (lower != null || upper != null) {
            return new Constraint.Bounds(lower, upper);
        }
        Expr offset = attribute(leaf, "offset", whole);
        Expr multiplier = attribute(leaf, "multiplier", whole);
        return offset != null || multiplier != null ? new Constraint.Affine(offset, multiplier) : leaf.structure();
    }

    private @Nullable Expr attribute(TypeTerm.Leaf leaf, String name, Type whole) {
        ParsedExpr term = leaf.attributes().get(name);
        if (term == null) {
            return null;
        }
        Expr value = expressions.check(term);
        Type scalar = leaf.type() == Type.INT ? Type.INT : Type.REAL;
        Type wanted = value.type().isScalar() ? scalar : whole;
        if (!value.type().promotesTo(scalar) && !value.type().equals(whole)) {
            String allowed = whole.isScalar() ? scalar.toString() : scalar + " or " + whole;
            throw Diagnostic.error(
                    value.span(), "'" + name + "' must be " + allowed + " here, but this is " + value.type());
        }
        return Promotions.promote(value, wanted);
    }
}
