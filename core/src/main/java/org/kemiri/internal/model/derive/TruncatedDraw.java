package org.kemiri.internal.model.derive;

import static org.kemiri.internal.model.tree.Operator.AND;
import static org.kemiri.internal.model.tree.Operator.LESS;

import java.util.List;
import java.util.Objects;
import org.kemiri.internal.model.analysis.Density;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.code.Overloads;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.UserFunction;

/** Draws a scalar between limits. */
final class TruncatedDraw {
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
        Expr tries = code.declare("tries", Type.INT, List.of(), statements);
        statements.add(code.block(code.assign(tries, 1), code.assign(x, draw)));
        Expr again = code.apply(outside, AND, code.apply(tries, LESS, Generator.ATTEMPT_LIMIT));
        statements.add(new Stmt.While(again, code.block(code.assign(x, draw), code.count(tries)), code.span()));
        Stmt failure = Refusal.fatal(
                code,
                "Change the distribution or its bounds",
                "next to no mass of " + family + " lies within the bounds");
        statements.add(code.when(outside, failure, null));
        return x;
    }
}
