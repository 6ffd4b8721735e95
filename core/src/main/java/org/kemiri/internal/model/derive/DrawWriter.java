package org.kemiri.internal.model.derive;

import static org.kemiri.internal.model.tree.Operator.GREATER_OR_EQUAL;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.UserFunction;
import org.kemiri.internal.model.tree.Variable;

/** Writes the code that takes the place of a density statement: a draw of each of its events. */
final class DrawWriter {
    private final Site site;
    private final Unknown unknown;
    private final SplitDensity density;
    private final Predicate<Variable> varies;
    private final @Nullable Recurrence recurrence;
    private final @Nullable Foresight foresight;
    private final Code code;

    /** What is computed once for the statement, before its events. */
    private final List<Stmt> shared = new ArrayList<>();

    private final List<Expr> arguments;
    private final Limits truncation;
    private final LeftSide placement;

    /** A draw is cut to its declared bounds only if nothing about it {@code varies}. */
    DrawWriter(
            Site site,
            Unknown unknown,
            SplitDensity density,
            Predicate<Variable> varies,
            @Nullable Recurrence recurrence,
            @Nullable Foresight foresight) {
        this.foresight = foresight;
        this.site = site;
        this.unknown = unknown;
        this.density = density;
        this.varies = varies;
        this.recurrence = recurrence;
        this.code = density.code(site.span());
        this.arguments = site.family.arguments().stream()
                .map(a -> code.let("argument", a, shared))
                .toList();
        Stmt.Truncation written = site.statement.truncation();
        this.truncation = written == null
                ? Limits.NONE
                : new Limits(written.lower(), written.upper()).map(b -> code.let("bound", b, shared));
        this.placement = new LeftSide(site.variate, code, shared);
    }

    /**
     * The declared bounds that each draw can respect on its own. Stan does not normalise them, so the
     * mass that they cut off must be the same in every simulation.
     */
    Limits declaredLimits() {
        boolean isFixed = site.family.eventRank() == 0
                && !site.variate.isArithmetic()
                && site.inputs.stream().noneMatch(varies);
        return Limits.of(unknown.declaration)
                .filter(bound -> isFixed
                        && density.dependencies().of(List.of(bound)).stream().noneMatch(varies));
    }

    Stmt statement() {
        Expr left = site.left();
        boolean isBatch = left.type().rank() > site.family.eventRank();
        Stmt events = code.repeat(isBatch ? List.of(code.call("size", left)) : List.of(), this::event);
        return code.block(SplitDensity.concat(shared, List.of(events)));
    }

    /** {@code batch} is the event's index in the left side, unless there is only one. */
    private Stmt event(List<Expr> batch) {
        List<Expr> own = site.family.ofEvent(arguments, batch, code);
        Expr event = code.at(site.left(), batch);
        Expr.Call random = site.family.draw(event, own, code, density.overloads());
        Limits limits =
                truncation.intersect(declaredLimits().map(b -> Limits.at(b, placement.indices(batch), code)), code);
        List<Stmt> steps = new ArrayList<>();
        if (foresight != null && site.statement.density().callee() instanceof UserFunction function) {
            steps.add(foresight.ofDensity(function, SplitDensity.concat(List.of(event), own), code));
        }
        Expr drawn;
        if (site.family.isPeriodic() && truncation.present().isEmpty()) {
            Limits bounds = Limits.of(unknown.declaration).map(b -> Limits.at(b, placement.indices(batch), code));
            Expr angle = Angles.wrap(random, site, bounds, code);
            drawn = limits.present().isEmpty()
                    ? code.let("draw", angle, steps)
                    : TruncatedDraw.byRejection(angle, Angles.FAMILY, limits, code, steps);
        } else {
            drawn = limits.present().isEmpty() || !random.type().isScalar()
                    ? code.let("draw", random, steps)
                    : TruncatedDraw.of(random, limits, unknown.variable.name(), code, steps);
        }
        if (!limits.present().isEmpty() && !random.type().isScalar()) {
            throw Refusal.at(
                    site.span(),
                    "a draw of " + random.type() + " cannot be truncated",
                    "Use a statement for each element");
        }
        steps.add(code.repeat(sizes(event, code), at -> store(SplitDensity.concat(batch, at), code.at(drawn, at))));
        Stmt draw = code.block(steps);
        List<Expr> corner = placement.indices(
                SplitDensity.concat(batch, Collections.nCopies(event.type().rank(), code.integer(1))));
        if (unknown.kept != null) {
            draw = code.when(code.call("is_nan", code.at(unknown.kept, corner)), draw, null);
        }
        if (recurrence != null) {
            List<Expr> inputs =
                    SplitDensity.concat(SplitDensity.concat(own, truncation.present()), placement.operands(batch));
            draw = recurrence.whenChanged(inputs, unknown, corner, draw, code);
        }
        Expr stamps = unknown.stamps;
        return stamps == null
                ? draw
                : code.block(
                        code.repeat(sizes(event, code), at -> claim(stamps, SplitDensity.concat(batch, at))), draw);
    }

    static List<Expr> sizes(Expr event, Code code) {
        if (event.type() == Type.MATRIX) {
            return List.of(code.call("rows", event), code.call("cols", event));
        }
        return event.type().isScalar()
                ? List.of()
                : SplitDensity.concat(List.of(code.call("size", event)), sizes(code.at(event, code.integer(1)), code));
    }

    private Stmt store(List<Expr> position, Expr value) {
        return code.assign(
                code.at(code.read(unknown.variable), placement.indices(position)), placement.value(position, value));
    }

    /** A recurrence claims its elements anew in each pass; any other statement claims them for good. */
    private Stmt claim(Expr stamps, List<Expr> position) {
        List<Expr> indices = placement.indices(position);
        Expr stamp = code.at(stamps, indices);
        Expr taken = code.apply(stamp, GREATER_OR_EQUAL, recurrence == null ? code.integer(1) : recurrence.pass());
        return code.when(
                taken,
                Refusal.fatalAbout(
                        code,
                        "Give each element one distribution",
                        unknown.variable,
                        indices,
                        "is given a second distribution here"),
                code.assign(stamp, recurrence == null ? code.integer(Integer.MAX_VALUE) : recurrence.pass()));
    }
}
