package org.kemiri.stan.internal.derive;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.kemiri.stan.internal.analysis.Density;
import org.kemiri.stan.internal.ast.Expr;
import org.kemiri.stan.internal.ast.Stmt;
import org.kemiri.stan.internal.ast.Suffix;
import org.kemiri.stan.internal.ast.UserFunction;
import org.kemiri.stan.internal.check.Code;
import org.kemiri.stan.internal.check.Overloads;

/** Draws a scalar between limits. */
final class TruncatedDraw {
    private static final String REJECTION = """
      int tries = 1;
      x = draw;
      while (outside && tries < limit) {
        x = draw;
        tries += 1;
      }
      """;

    private TruncatedDraw() {}

    /** Adds statements that make the draw, and returns the variable that holds it. */
    static Expr of(Expr.Call draw, Limits limits, Code code, Overloads overloads, List<Stmt> statements) {
        String family = Suffix.stem(draw.callee().name());
        List<Expr> ends = List.of(
                Objects.requireNonNullElse(limits.lower(), code.real(Double.NEGATIVE_INFINITY)),
                Objects.requireNonNullElse(limits.upper(), code.real(Double.POSITIVE_INFINITY)));
        Expr direct = overloads.find(family + "__between_rng", Density.concat(ends, draw.arguments()), code.span());
        if (direct != null && !(draw.callee() instanceof UserFunction)) {
            return code.let("draw", direct, statements);
        }
        return byRejection(draw, family, limits, code, statements);
    }

    static Expr byRejection(Expr draw, String family, Limits limits, Code code, List<Stmt> statements) {
        Expr x = code.declare("draw", draw.type(), List.of(), statements);
        Expr outside = limits.exclude(x, code);
        Expr limit = code.integer(Generator.ATTEMPT_LIMIT);
        statements.add(code.statements(REJECTION, Map.of("x", x, "draw", draw, "outside", outside, "limit", limit)));
        Stmt failure = Refusal.fatal(
                code,
                "Change the distribution or its bounds",
                "next to no mass of " + family + " lies within the bounds");
        statements.add(code.when(outside, failure, null));
        return x;
    }
}
