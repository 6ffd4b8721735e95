package org.kemiri.internal.model.predict;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.Rewriter;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.Variable;

/**
 * Puts fitted values in place of summaries: data, or parameters if they vary by draw. A summary that must keep its value
 * but cannot becomes a variable that nothing declares, so that whatever depends on it is seen to be out of reach.
 */
final class Freezer extends Rewriter {
    /** For each such variable, the reason. */
    final Map<Variable, String> unknowable = new HashMap<>();

    private final PreparedProgram replay;
    private final Situation situation;
    private final Map<String, Stmt.Declare> stores = new LinkedHashMap<>();

    /** Whether the expression under way is made of fitted values alone, so that a size in it is the fitted one too. */
    private boolean isFitted;

    Freezer(PreparedProgram replay, Situation situation) {
        this.replay = replay;
        this.situation = situation;
    }

    ModelTree program() {
        ModelTree program = replay.program;
        List<Stmt> transformedData = statements(program.transformedData());
        List<Stmt> transformedParameters = statements(program.transformedParameters());
        List<Stmt> model = statements(program.model());
        List<Stmt> generated = statements(program.generatedQuantities());
        return new ModelTree(
                program.functions(),
                SplitDensity.concat(program.data(), stores(Variable.Origin.DATA)),
                transformedData,
                SplitDensity.concat(program.parameters(), stores(Variable.Origin.PARAMETER)),
                transformedParameters,
                model,
                generated);
    }

    private List<Stmt.Declare> stores(Variable.Origin origin) {
        return stores.values().stream()
                .filter(store -> store.variable().origin() == origin)
                .toList();
    }

    @Override
    public Stmt statement(Stmt statement) {
        if (statement instanceof Stmt.Tilde tilde && isUnknowable(replay.summaries.at(tilde.density()))) {
            Expr both = new Expr.Aggregate(
                    List.of(tilde.density().arguments().get(0), expression(tilde.density())), Type.REAL, tilde.span());
            return new Stmt.Increment(false, both, tilde.span());
        }
        // In x += y, the place is the very expression that the value reads.
        return statement instanceof Stmt.Assign assign
                ? new Stmt.Assign(withPositions(assign.place()), expression(assign.value()), assign.span())
                : super.statement(statement);
    }

    private Expr withPositions(Expr place) {
        return place instanceof Expr.Indexed at
                ? new Expr.Indexed(
                        withPositions(at.base()),
                        Trees.mapIndices(at.indices(), this::expression),
                        at.type(),
                        at.span())
                : place;
    }

    @Override
    public Expr expression(Expr expr) {
        Aggregate summary = replay.summaries.at(expr);
        if (summary != null && isKept(summary) && (!summary.isCount() || summary.isStructural() || isFitted)) {
            Stmt.Declare store = stores.computeIfAbsent(
                    summary.key(),
                    key -> summary.declare(summary.variesByDraw() ? Variable.Origin.PARAMETER : Variable.Origin.DATA));
            return summary.in(store.variable(), replay.code(expr.span()));
        } else if (summary != null && isUnknowable(summary)) {
            var standIn = new Variable(summary.key(), expr.type(), Variable.Origin.DATA, true, expr.span());
            unknowable.put(standIn, summary.describe() + whyLost(summary));
            return new Expr.Read(standIn, expr.span());
        }
        boolean outer = isFitted;
        isFitted |= expr instanceof Expr.Call && Trees.any(expr, this::isFittedValue) && !readsOpenAxes(expr);
        Expr changed = super.expression(expr);
        isFitted = outer;
        return changed;
    }

    private boolean isKept(Aggregate summary) {
        return summary.stored() != null
                && situation.remembered().contains(summary.key())
                && (replay.task != null
                        || summary.stored().sizes().stream()
                                .noneMatch(size -> situation
                                        .changed()
                                        .contains(replay.summaries.extents().counted(size))));
    }

    private boolean isUnknowable(@Nullable Aggregate summary) {
        return summary != null && summary.isStructural() && !Collections.disjoint(summary.axes(), situation.changed());
    }

    private String whyLost(Aggregate summary) {
        if (summary.stored() != null && !situation.remembered().contains(summary.key())) {
            return " must keep the value that it had in the fit, which did not record it. Fit this program again";
        }
        boolean ofRows = !Collections.disjoint(summary.axes(), replay.axes.rows);
        return ofRows && summary.stored() == null
                ? " depends on all the rows at once. Give the new rows variables of their own in the data block"
                : " has no value for new groups. Fit with them in the data";
    }

    private boolean isFittedValue(Expr expr) {
        Aggregate summary = replay.summaries.at(expr);
        return summary != null
                ? !summary.isCount() && isKept(summary)
                : expr instanceof Expr.Read read
                        && read.variable().origin() == Variable.Origin.TRANSFORMED_DATA
                        && read.type() == Type.REAL
                        && replay.summaries.isStructural(read.variable());
    }

    private boolean readsOpenAxes(Expr expr) {
        Aggregate summary = replay.summaries.at(expr);
        if (summary != null && isKept(summary)) {
            return false;
        }
        return expr instanceof Expr.Read read
                ? read.variable().origin() == Variable.Origin.GENERATED
                        || !AxisInference.present(replay.summaries.extents().of(expr))
                                .isEmpty()
                : expr.children().stream().anyMatch(this::readsOpenAxes);
    }
}
