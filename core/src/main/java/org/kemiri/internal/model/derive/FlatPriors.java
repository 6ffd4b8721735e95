package org.kemiri.internal.model.derive;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.kemiri.ModelException;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.analysis.Support;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.tree.Constraint;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.Variable;

/** Spells out the flat priors that are proper: between fixed bounds, on a simplex, on correlations. */
final class FlatPriors {
    private FlatPriors() {}

    /** A statement that draws a parameter which has none, or the refusal if its prior is improper. */
    static Stmt statement(Stmt.Declare declaration, SplitDensity density) {
        Variable variable = declaration.variable();
        Code code = density.code(declaration.span());
        Expr whole = code.read(variable);
        List<Expr> sizes = declaration.sized().sizes();
        List<Expr> outer = sizes.subList(0, variable.type().arrayRank());
        Constraint constraint = declaration.sized().constraint();
        if (constraint == Constraint.Structure.SIMPLEX) {
            Expr ones = code.call("rep_vector", code.real(1), sizes.get(outer.size()));
            return code.repeat(outer, at -> tilde(code, "dirichlet", code.at(whole, at), ones));
        }
        if (constraint == Constraint.Structure.CORR_MATRIX) {
            return code.repeat(outer, at -> tilde(code, "lkj_corr", code.at(whole, at), code.real(1)));
        }
        if (constraint instanceof Constraint.Bounds bounds) {
            Expr lower = bounds.lower();
            Expr upper = bounds.upper();
            if (lower != null
                    && upper != null
                    && !density.dependsOnParameters(lower)
                    && !density.dependsOnParameters(upper)) {
                return code.repeat(
                        sizes,
                        at -> tilde(
                                code,
                                "uniform",
                                code.at(whole, at),
                                Limits.at(lower, at, code),
                                Limits.at(upper, at, code)));
            }
        }
        if (mayBeEmpty(declaration, density)) {
            return code.repeat(sizes, at -> tilde(code, "std_normal", code.at(whole, at)));
        }
        throw refusal(List.of(declaration));
    }

    private static ModelException refusal(List<Stmt.Declare> flat) {
        List<String> names =
                flat.stream().map(declaration -> declaration.variable().name()).toList();
        String last = names.get(names.size() - 1);
        String reason = names.size() == 1
                ? last + " has a flat prior"
                : String.join(", ", names.subList(0, names.size() - 1)) + " and " + last + " have flat priors";
        return Refusal.at(flat.get(0).span(), reason, "Add " + example(flat.get(0)));
    }

    /** Programs switch a parameter off with a size of 0, which they compute, or declare as a flag. */
    private static boolean mayBeEmpty(Stmt.Declare declaration, SplitDensity density) {
        return !isBounded(declaration)
                && (declaration.sized().constraint() instanceof Constraint.Bounds
                        || declaration.sized().constraint() == Constraint.Structure.NONE)
                && declaration.sized().sizes().stream()
                        .anyMatch(size -> size instanceof Expr.Read read
                                ? read.variable().origin() != Variable.Origin.DATA
                                        || Support.number(Limits.of(density.declaration(read.variable()))
                                                                .upper())
                                                        .orElse(0)
                                                == 1
                                : Trees.any(
                                        size,
                                        part -> part instanceof Expr.Conditional
                                                || part.calls("multiply")
                                                || part.calls("logical_eq")
                                                || part.calls("logical_gt")));
    }

    /** What must come before the draw of a parameter that has no statement: if it is improper, it must be empty. */
    static Stmt guard(Stmt.Declare declaration, SplitDensity density) {
        Code code = density.code(declaration.span());
        Stmt fatal = Refusal.fatal(code, "Add " + example(declaration), declaration.variable() + " has a flat prior");
        return mayBeEmpty(declaration, density)
                ? code.repeat(declaration.sized().sizes(), at -> fatal)
                : code.block();
    }

    /** Whether a flat prior on it is proper. */
    static boolean isBounded(Stmt.Declare declaration) {
        Constraint constraint = declaration.sized().constraint();
        return constraint instanceof Constraint.Structure structure
                ? switch (structure) {
                    case SIMPLEX,
                            UNIT_VECTOR,
                            CHOLESKY_FACTOR_CORR,
                            CORR_MATRIX,
                            COLUMN_STOCHASTIC_MATRIX,
                            ROW_STOCHASTIC_MATRIX -> true;
                    default -> false;
                }
                : Limits.of(declaration).present().size() == 2;
    }

    /** Refuses, all at once, the parameters whose range is unbounded and on which no term of the prior puts a density. */
    static void refuseImproper(Recast recast) {
        SplitDensity density = recast.density;
        Set<Variable> unheld = recast.random();
        for (Stmt term : density.terms()) {
            Set<Variable> left = term instanceof Stmt.Tilde tilde
                    ? density.dependencies().of(tilde.density().arguments().subList(0, 1))
                    : Set.of();
            if (left.stream().anyMatch(SplitDensity::isParameter) && Collections.disjoint(left, recast.simulated)) {
                unheld.removeAll(left);
            } else if (!recast.readsSimulated(term)) {
                unheld.removeAll(density.dependencies().of(term));
            }
        }
        List<Stmt.Declare> flat = density.parameters().stream()
                .filter(declaration -> unheld.contains(declaration.variable())
                        && !recast.readsSimulated(declaration)
                        && !isBounded(declaration)
                        && !mayBeEmpty(declaration, density))
                .toList();
        if (!flat.isEmpty()) {
            throw refusal(flat);
        }
    }

    private static Stmt tilde(Code code, String family, Expr... arguments) {
        return new Stmt.Tilde(family, code.call(Suffix.LPDF.on(family), List.of(arguments)), null, code.span());
    }

    private static String example(Stmt.Declare declaration) {
        Variable variable = declaration.variable();
        Constraint constraint = declaration.sized().constraint();
        String prior = constraint == Constraint.Structure.CHOLESKY_FACTOR_CORR
                ? "lkj_corr_cholesky(2)"
                : constraint == Constraint.Structure.COV_MATRIX ? "inv_wishart(nu, S)" : "normal(0, 1)";
        boolean needsFlattening = variable.type() == Type.MATRIX && prior.startsWith("normal");
        return "a prior, such as " + (needsFlattening ? "to_vector(" + variable + ")" : variable) + " ~ " + prior;
    }
}
