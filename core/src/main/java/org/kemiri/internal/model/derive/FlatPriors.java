package org.kemiri.internal.model.derive;

import java.util.List;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.tree.Constraint;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Suffix;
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
        throw Refusal.at(declaration.span(), variable + " has a flat prior", "Add " + example(declaration));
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
