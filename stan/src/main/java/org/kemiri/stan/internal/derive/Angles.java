package org.kemiri.stan.internal.derive;

import java.util.Map;
import org.kemiri.stan.internal.analysis.Density;
import org.kemiri.stan.internal.ast.Expr;
import org.kemiri.stan.internal.check.Code;

/**
 * Draws from a periodic density. {@code von_mises_rng} picks a turn of the circle by its location, whereas the density
 * weighs every turn alike, so the variable's declaration must pick it.
 */
final class Angles {
    static final String FAMILY = "von_mises";

    /** The angle x in the turn that begins at {@code start}. */
    private static final String WRAPPED = "start + fmod(fmod(x - start, 2 * pi()) + 2 * pi(), 2 * pi())";

    private static final String SOME_TURNS =
            "2 * pi() * discrete_range_rng(0, to_int(ceil((end - start) / (2 * pi()) - 1e-9)) - 1)";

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
        if (!Density.isParameter(site.variable())) {
            Expr start = lower != null
                    ? lower
                    : upper != null ? code.expression("end - 2 * pi()", Map.of("end", upper)) : code.real(-Math.PI);
            return code.expression(WRAPPED, Map.of("x", draw, "start", start));
        }
        if (lower == null || upper == null) {
            throw Refusal.at(
                    site.span(),
                    site.variable() + " is an angle without two bounds, so its prior is improper",
                    "Declare it with <lower=-pi(), upper=pi()>");
        }
        return code.expression(WRAPPED + " + " + SOME_TURNS, Map.of("x", draw, "start", lower, "end", upper));
    }
}
