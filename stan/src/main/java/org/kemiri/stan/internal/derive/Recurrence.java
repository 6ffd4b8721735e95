package org.kemiri.stan.internal.derive;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.kemiri.stan.internal.analysis.Density;
import org.kemiri.stan.internal.ast.Expr;
import org.kemiri.stan.internal.ast.Operator;
import org.kemiri.stan.internal.ast.Stmt;
import org.kemiri.stan.internal.ast.Type;
import org.kemiri.stan.internal.check.Code;

/**
 * Draws variables whose elements depend on one another, as in a time series.
 *
 * <p>The code that computes their arguments runs in passes. A pass draws each event whose arguments
 * differ from those it was last drawn with, and passes end when none does. If every event depends
 * only on earlier ones, the first to change in a pass is final, so the first change moves forward
 * with each pass; if it does not, there is a cycle. Whether a draw is kept never depends on its own
 * value, so each has exactly its conditional distribution.
 *
 * <p>A loop that draws in order takes two passes. A series whose arguments are all computed before
 * one vectorised statement takes a pass for each element.
 */
final class Recurrence {
    private final Code code;
    private final List<Stmt> declarations = new ArrayList<>();
    private final Expr pass;
    private final Expr position;
    private final Expr firstChange;
    private final Expr settled;

    Recurrence(Code code) {
        this.code = code;
        this.pass = counter("pass");
        this.position = counter("position");
        this.firstChange = counter("first_change");
        this.settled = counter("settled");
    }

    private Expr counter(String name) {
        Expr counter = code.declare(name, Type.INT, List.of(), declarations);
        declarations.add(code.assign(counter, code.integer(0)));
        return counter;
    }

    /** Counts from 1. */
    Expr pass() {
        return pass;
    }

    /** Guards the draw of the event at {@code indices}. NaN marks inputs that are not ready yet. */
    Stmt whenChanged(List<Expr> inputs, Unknown unknown, List<Expr> indices, Stmt draw, Code at) {
        List<Expr> sizes = Density.concat(unknown.sizes(), List.of(at.integer(inputs.size() + 1)));
        Expr memory = at.at(at.declare("drawn_with", Type.REAL, sizes, declarations), indices);
        List<Stmt> steps = new ArrayList<>();
        Expr changed = at.declare("changed", Type.INT, List.of(), steps);
        Expr ready = at.declare("ready", Type.INT, List.of(), steps);
        steps.add(at.statements(
                "changed = 0; ready = 1; position += 1;",
                Map.of("changed", changed, "ready", ready, "position", position)));
        List<Expr> digests =
                Density.concat(inputs.stream().map(input -> digest(input, at)).toList(), List.of(at.real(0)));
        for (int i = 0; i < digests.size(); i++) {
            steps.add(at.statements(
                    "real now = input; if (is_nan(now)) ready = 0; if (now != memory[i]) changed = 1; memory[i] = now;",
                    Map.of(
                            "input",
                            digests.get(i),
                            "memory",
                            memory,
                            "i",
                            at.integer(i + 1),
                            "changed",
                            changed,
                            "ready",
                            ready)));
        }
        Stmt cycle = Refusal.fatal(
                at,
                "Make each element depend only on those of earlier statements",
                "the distribution of " + unknown.variable
                        + " needs a value that is not drawn before it (a cycle, or an element with a flat prior)");
        Stmt noteFirst = at.when(
                at.apply(Operator.EQUAL, firstChange, at.integer(0)),
                at.when(at.apply(Operator.GREATER, position, settled), at.assign(firstChange, position), cycle),
                null);
        steps.add(at.when(changed, at.block(List.of(noteFirst, at.when(ready, draw, null))), null));
        return at.block(steps);
    }

    /** One number that changes when any element does: the weights have no rational relation. */
    private static Expr digest(Expr input, Code code) {
        if (input.type().isScalar()) {
            return input;
        }
        if (!input.type().isNumeric()) {
            throw Refusal.at(
                    code.span(), "a series cannot be drawn with a tuple as an argument", "Pass its parts separately");
        }
        return code.expression(
                "dot_product(to_vector(to_array_1d(x)), sin(cumulative_sum(rep_vector(1, num_elements(x)))))",
                Map.of("x", input));
    }

    /** Repeats a slice, whose draws are guarded by {@link #whenChanged}, until it is settled. */
    Stmt loop(Stmt slice) {
        Map<String, Expr> holes =
                Map.of("pass", pass, "position", position, "first_change", firstChange, "settled", settled);
        Stmt start = code.statements("pass += 1; position = 0; settled = first_change; first_change = 0;", holes);
        Expr unsettled = code.expression("pass == 0 || first_change > 0", holes);
        Stmt loop = new Stmt.While(unsettled, code.block(List.of(start, slice)), code.span());
        return code.block(Density.concat(declarations, List.of(loop)));
    }
}
