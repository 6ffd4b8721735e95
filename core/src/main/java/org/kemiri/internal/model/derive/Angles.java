package org.kemiri.internal.model.derive;

import static org.kemiri.internal.model.tree.Operator.ADD;
import static org.kemiri.internal.model.tree.Operator.DIVIDE;
import static org.kemiri.internal.model.tree.Operator.MULTIPLY;
import static org.kemiri.internal.model.tree.Operator.SUBTRACT;

import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.tree.Expr;

/**
 * Draws from a periodic density. {@code von_mises_rng} picks a turn of the circle by its location, whereas the density
 * weighs every turn alike, so the variable's declaration must pick it.
 */
final class Angles {
    static final String FAMILY = "von_mises";

    private static final double TURN = 2 * Math.PI;

    private Angles() {}

    /** Data may lie in any one turn, as the posterior is the same. A parameter lies in all that its bounds touch. */
    static Expr wrap(Expr draw, Site site, Limits bounds, Code code) {
        if (site.variate.isArithmetic()) {
            throw Refusal.at(
                    site.span(),
                    "the left side is an angle, so it does not determine " + site.variable(),
                    "Put " + site.variable() + " alone on the left");
        }
        Expr lower = bounds.lower();
        Expr upper = bounds.upper();
        if (!SplitDensity.isParameter(site.variable())) {
            Expr start =
                    lower != null ? lower : upper != null ? code.apply(upper, SUBTRACT, TURN) : code.real(-Math.PI);
            return wrapped(draw, start, code);
        }
        if (lower == null || upper == null) {
            throw Refusal.at(
                    site.span(),
                    site.variable() + " is an angle without two bounds, so its prior is improper",
                    "Declare it with <lower=-pi(), upper=pi()>");
        }
        Expr turns = code.apply(code.apply(upper, SUBTRACT, lower), DIVIDE, TURN);
        Expr touched = code.call("to_int", code.call("ceil", code.apply(turns, SUBTRACT, 1e-9)));
        Expr turn = code.call("discrete_range_rng", 0, code.apply(touched, SUBTRACT, 1));
        return code.apply(wrapped(draw, lower, code), ADD, code.apply(TURN, MULTIPLY, turn));
    }

    /** The same angle in the turn that begins at {@code start}. */
    private static Expr wrapped(Expr angle, Expr start, Code code) {
        Expr signed = code.call("fmod", code.apply(angle, SUBTRACT, start), TURN);
        return code.apply(start, ADD, code.call("fmod", code.apply(signed, ADD, TURN), TURN));
    }
}
