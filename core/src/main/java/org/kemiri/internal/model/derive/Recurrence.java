package org.kemiri.internal.model.derive;

import static org.kemiri.internal.model.tree.Operator.EQUAL;
import static org.kemiri.internal.model.tree.Operator.GREATER;
import static org.kemiri.internal.model.tree.Operator.NOT_EQUAL;
import static org.kemiri.internal.model.tree.Operator.OR;

import java.util.ArrayList;
import java.util.List;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Type;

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
        List<Expr> sizes = SplitDensity.concat(unknown.sizes(), List.of(at.integer(inputs.size() + 1)));
        Expr memory = at.at(at.declare("drawn_with", Type.REAL, sizes, declarations), indices);
        List<Stmt> steps = new ArrayList<>();
        Expr changed = at.declare("changed", Type.INT, List.of(), steps);
        Expr ready = at.declare("ready", Type.INT, List.of(), steps);
        steps.add(at.block(at.assign(changed, 0), at.assign(ready, 1), at.count(position)));
        List<Expr> digests = SplitDensity.concat(
                inputs.stream().map(input -> digest(input, at)).toList(), List.of(at.real(0)));
        for (int i = 0; i < digests.size(); i++) {
            Expr now = at.let("now", digests.get(i), steps);
            Expr before = at.at(memory, at.integer(i + 1));
            steps.add(at.when(at.call("is_nan", now), at.assign(ready, 0), null));
            steps.add(at.when(at.apply(now, NOT_EQUAL, before), at.assign(changed, 1), null));
            steps.add(at.assign(before, now));
        }
        Stmt cycle = Refusal.fatal(
                at,
                "Make each element depend only on those of earlier statements",
                "the distribution of " + unknown.variable
                        + " needs a value that is not drawn before it (a cycle, or an element with a flat prior)");
        Stmt noteFirst = at.when(
                at.apply(firstChange, EQUAL, at.integer(0)),
                at.when(at.apply(position, GREATER, settled), at.assign(firstChange, position), cycle),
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
        Expr counting = code.call("cumulative_sum", code.call("rep_vector", 1, code.call("num_elements", input)));
        return code.call(
                "dot_product", code.call("to_vector", code.call("to_array_1d", input)), code.call("sin", counting));
    }

    /** Repeats a slice, whose draws are guarded by {@link #whenChanged}, until it is settled. */
    Stmt loop(Stmt slice) {
        Stmt start = code.block(
                code.count(pass),
                code.assign(position, 0),
                code.assign(settled, firstChange),
                code.assign(firstChange, 0));
        Expr unsettled = code.apply(code.apply(pass, EQUAL, 0), OR, code.apply(firstChange, GREATER, 0));
        Stmt loop = new Stmt.While(unsettled, code.block(List.of(start, slice)), code.span());
        return code.block(SplitDensity.concat(declarations, List.of(loop)));
    }
}
