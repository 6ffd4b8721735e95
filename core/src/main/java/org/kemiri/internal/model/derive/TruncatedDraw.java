package org.kemiri.internal.model.derive;

import static org.kemiri.internal.model.tree.Operator.AND;
import static org.kemiri.internal.model.tree.Operator.LESS;

import java.util.List;
import java.util.Objects;
import org.kemiri.internal.law.FamilyLaw;
import org.kemiri.internal.law.Truncated;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.builtin.LawCall;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Type;

/** Draws a scalar between limits. */
final class TruncatedDraw {
    private TruncatedDraw() {}

    /** Adds statements that make the draw, and returns the variable that holds it. */
    static Expr of(Expr.Call draw, Limits limits, String subject, Code code, List<Stmt> statements) {
        String family = Suffix.stem(draw.callee().name());
        List<Expr> ends = List.of(
                Objects.requireNonNullElse(limits.lower(), code.real(Double.NEGATIVE_INFINITY)),
                Objects.requireNonNullElse(limits.upper(), code.real(Double.POSITIVE_INFINITY)));
        FamilyLaw whole = LawCall.familyOf(draw);
        if (whole == null || !whole.hasCdf()) {
            return byRejection(draw, family, limits, code, statements);
        }
        var law = new LawCall(new Truncated(whole, false), LawCall.Use.DRAW, subject, 0, draw.type());
        return code.let("draw", law.draw(SplitDensity.concat(draw.arguments(), ends), code.span()), statements);
    }

    static Expr byRejection(Expr draw, String family, Limits limits, Code code, List<Stmt> statements) {
        Expr x = code.declare("draw", draw.type(), List.of(), statements);
        Expr outside = limits.exclude(x, code);
        Expr tries = code.declare("tries", Type.INT, List.of(), statements);
        statements.add(code.block(code.assign(tries, 1), code.assign(x, draw)));
        Expr again = code.apply(outside, AND, code.apply(tries, LESS, ForwardRun.ATTEMPT_LIMIT));
        statements.add(new Stmt.While(again, code.block(code.assign(x, draw), code.count(tries)), code.span()));
        Stmt failure = Refusal.fatal(
                code,
                "Change the distribution or its bounds",
                "next to no mass of " + family + " lies within the bounds");
        statements.add(code.when(outside, failure, null));
        return x;
    }
}
