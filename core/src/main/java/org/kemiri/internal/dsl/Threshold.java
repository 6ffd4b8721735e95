package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.tensor.Reductions;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Tensor;

/**
 * A factor that reads a single unknown only by comparing it with a vector, as for a change point. Each row then has just
 * two log densities, so running totals give those of all the unknown's values in one pass.
 *
 * @param isStrict whether a row switches once the unknown passes its point, and not when it reaches it
 */
record Threshold(Term points, boolean isStrict) {
    /** Null unless the statement is such a factor. */
    static @Nullable Threshold of(Declaration statement, Term unknown) {
        List<Term> uses = Term.ancestry(statement.arguments()).stream()
                .filter(term -> term.inputs().contains(unknown))
                .toList();
        if (uses.isEmpty() || statement.arguments().contains(unknown) || statement.term == unknown) {
            return null;
        }
        Term test = uses.get(0);
        boolean isStrictlyBelow = test.applies("lessThan") || test.applies("atLeast");
        if (unknown.rank() > 0
                || test.rank() != 1
                || !(isStrictlyBelow || test.applies("atMost") || test.applies("greaterThan"))
                || uses.stream()
                        .anyMatch(use -> !use.operation().equals(test.operation())
                                || !use.inputs().equals(test.inputs()))
                || !statement.axes().equals(test.axes())) {
            return null;
        }
        try {
            if (!Dependence.ofItself(test).equals(Dependence.of(statement, uses))) {
                return null;
            }
        } catch (Dependence.Tangle acrossRows) {
            return null;
        }
        boolean isFirst = test.inputs().get(0) == unknown;
        return new Threshold(test.inputs().get(isFirst ? 1 : 0), isStrictlyBelow != isFirst);
    }

    /**
     * The factor's total for each value of the unknown. Nothing is subtracted, so a row may be impossible on one side.
     *
     * @param before each row's log density at the least value
     * @param after likewise at the greatest
     */
    Tensor totals(Builder builder, Map<Term, Tensor> inputs, Node least, Node count, Tensor before, Tensor after) {
        Tensor at = points.in(inputs);
        List<Tensor> bins = new ArrayList<>();
        for (Tensor side : List.of(before, after)) {
            Tensor own = Tensor.allocate(builder, "bins", Type.REAL, List.of(count.plus(1)), 0);
            builder.loop(at.size(0), row -> {
                Node point = at.at(builder, row).toReal().detached();
                Node first = isStrict
                        ? point.floor().plus(1)
                        : point.negate().floor().negate();
                builder.addAt(
                        own.buffer(builder),
                        first.minus(least).max(0).min(count).toInt(),
                        side.at(builder, row));
            });
            bins.add(own);
        }
        Tensor waiting = Shapes.reverse(Reductions.cumulativeSum(builder, Shapes.reverse(bins.get(0))));
        return Reductions.cumulativeSum(builder, bins.get(1))
                .range(0, Node.of(0), count)
                .zip(Type.REAL, waiting.range(0, Node.of(1), count), Node::plus);
    }
}
