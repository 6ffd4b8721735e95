package org.kemiri.internal.model.derive;

import static org.kemiri.internal.model.tree.Operator.ADD;
import static org.kemiri.internal.model.tree.Operator.AND;
import static org.kemiri.internal.model.tree.Operator.GREATER;
import static org.kemiri.internal.model.tree.Operator.GREATER_OR_EQUAL;
import static org.kemiri.internal.model.tree.Operator.LESS;
import static org.kemiri.internal.model.tree.Operator.LESS_OR_EQUAL;
import static org.kemiri.internal.model.tree.Operator.OR;
import static org.kemiri.internal.model.tree.Operator.SUBTRACT;
import static org.kemiri.internal.model.tree.Operator.TRANSPOSE;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.tree.Constraint;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Variable;

/** The conditions outside which a model's density is zero: bounds, multipliers, orderings and {@code reject}. */
final class Checks {
    /**
     * @param isDeclared whether it is a declared bound or type, which no user is surprised to see enforced
     * @param inputs all that the condition depends on
     * @param original the statement that {@code test} replaces, or null if it follows them all
     * @param test given what to do on failure, the statement that tests
     */
    record Check(
            Span span,
            String description,
            boolean isDeclared,
            Set<Variable> inputs,
            @Nullable Stmt original,
            UnaryOperator<Stmt> test) {}

    private static final double INFINITY = Double.POSITIVE_INFINITY;

    private Checks() {}

    static boolean isOrdered(Constraint constraint) {
        return constraint == Constraint.Structure.ORDERED || constraint == Constraint.Structure.POSITIVE_ORDERED;
    }

    static List<Check> of(SplitDensity density) {
        List<Stmt> computed = SplitDensity.concat(density.transformedData(), density.body());
        List<Check> checks = new ArrayList<>();
        // A draw that a derivation cannot complete must not pass for one that breaks a bound.
        Trees.visit(computed, statement -> {
            if (Refusal.isFatal(statement)) {
                checks.add(new Check(
                        statement.span(),
                        "",
                        true,
                        density.dependencies().ofControl(statement),
                        statement,
                        failure -> statement));
            }
        });
        for (Stmt.Declare declaration : density.declarations()) {
            Code code = density.code(declaration.span());
            Expr whole = code.read(declaration.variable());
            Limits limits = Limits.of(declaration);
            Set<Variable> inputs = density.dependencies().of(SplitDensity.concat(limits.present(), List.of(whole)));
            List<Expr> sizes = declaration.sized().sizes();
            if (!limits.present().isEmpty()) {
                UnaryOperator<Stmt> test = failure -> code.repeat(
                        sizes,
                        at -> code.when(
                                limits.map(b -> Limits.at(b, at, code)).exclude(code.at(whole, at), code),
                                failure,
                                null));
                checks.add(new Check(code.span(), "the bounds of " + declaration.variable(), true, inputs, null, test));
            }
            if (SplitDensity.isParameter(declaration.variable())
                    && declaration.sized().constraint() instanceof Constraint.Affine affine) {
                checks.addAll(demand(
                        affine.offset(),
                        "offset",
                        x -> code.unless(code.call("abs", x), LESS, INFINITY),
                        declaration,
                        density));
                checks.addAll(demand(
                        affine.multiplier(),
                        "multiplier",
                        x -> code.unless(code.apply(x, GREATER, 0), AND, code.apply(x, LESS, INFINITY)),
                        declaration,
                        density));
            }
            UnaryOperator<Expr> violation = SplitDensity.isParameter(declaration.variable())
                    ? null
                    : violation(declaration.sized().constraint(), code);
            if (violation != null) {
                List<Expr> outer = sizes.subList(0, whole.type().arrayRank());
                UnaryOperator<Stmt> test = failure ->
                        code.repeat(outer, at -> code.when(violation.apply(code.at(whole, at)), failure, null));
                checks.add(new Check(code.span(), "the type of " + declaration.variable(), true, inputs, null, test));
            }
            if (isOrdered(declaration.sized().constraint())) {
                UnaryOperator<Stmt> test =
                        failure -> code.repeat(sizes, at -> code.when(outOfOrder(whole, at, code), failure, null));
                checks.add(new Check(code.span(), "the order of " + declaration.variable(), true, inputs, null, test));
            }
        }
        for (Stmt rejection : Sites.rejections(computed)) {
            Set<Variable> inputs = density.dependencies().ofControl(rejection);
            checks.add(new Check(
                    rejection.span(),
                    "the condition of this reject statement",
                    false,
                    inputs,
                    rejection,
                    failure -> failure));
        }
        return checks;
    }

    /** The check, if the declaration has this attribute, that none of its elements meets {@code violation}. */
    private static List<Check> demand(
            @Nullable Expr attribute,
            String name,
            UnaryOperator<Expr> violation,
            Stmt.Declare declaration,
            SplitDensity density) {
        if (attribute == null) {
            return List.of();
        }
        Code code = density.code(declaration.span());
        UnaryOperator<Stmt> test = failure -> code.repeat(
                declaration.sized().sizes(),
                at -> code.when(violation.apply(Limits.at(attribute, at, code)), failure, null));
        String description = "the range of the " + name + " of " + declaration.variable();
        return List.of(new Check(
                code.span(), description, false, density.dependencies().of(List.of(attribute)), null, test));
    }

    /** Only the inequalities of a type can fail by chance; its equalities hold always or never. */
    private static @Nullable UnaryOperator<Expr> violation(Constraint constraint, Code code) {
        if (!(constraint instanceof Constraint.Structure structure)) {
            return null;
        }
        return switch (structure) {
            case SIMPLEX, ROW_STOCHASTIC_MATRIX, COLUMN_STOCHASTIC_MATRIX ->
                x -> code.unless(code.call("min", x), GREATER_OR_EQUAL, 0);
            case CHOLESKY_FACTOR_CORR, CHOLESKY_FACTOR_COV ->
                x -> code.unless(code.call("min", code.call("diagonal", x)), GREATER, 0);
            case CORR_MATRIX, COV_MATRIX -> x -> isIndefinite(x, code);
            default -> null;
        };
    }

    private static Expr isIndefinite(Expr matrix, Code code) {
        Expr symmetric = code.apply(matrix, ADD, code.apply(TRANSPOSE, matrix));
        Expr least = code.call("min", code.call("eigenvalues_sym", symmetric));
        Expr isBad = code.apply(code.call("is_nan", code.call("sum", matrix)), OR, code.apply(least, LESS_OR_EQUAL, 0));
        return code.apply(code.call("rows", matrix), AND, isBad);
    }

    private static Expr outOfOrder(Expr whole, List<Expr> at, Code code) {
        Expr vector = code.at(whole, at.subList(0, at.size() - 1));
        Expr i = at.get(at.size() - 1);
        Expr before = code.at(vector, code.apply(i, SUBTRACT, 1));
        return code.apply(code.apply(i, GREATER, 1), AND, code.unless(before, LESS, code.at(vector, i)));
    }
}
