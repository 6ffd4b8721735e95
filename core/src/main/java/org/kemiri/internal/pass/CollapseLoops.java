package org.kemiri.internal.pass;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.analysis.Accesses;
import org.kemiri.internal.analysis.BindingTimes;
import org.kemiri.internal.analysis.LoopDependence;
import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Rewriter;

/** Makes one loop of two that visit the elements of whole matrices in the order in which they lie. */
public final class CollapseLoops extends Rewriter {
    private final Accesses accesses;
    private final BindingTimes times;

    private CollapseLoops(Block procedure) {
        accesses = new Accesses(procedure);
        times = new BindingTimes(procedure, false, Set.of());
    }

    /** The data-only work of the result may fail with {@link Check#CAPACITY}. */
    public static Block apply(Block procedure) {
        return new CollapseLoops(procedure).rewrite(procedure);
    }

    @Override
    protected void visit(Node node) {
        Node inner = node.op() == Op.FOR ? collapsible(node.body()) : null;
        if (inner == null) {
            super.visit(node);
            return;
        }
        // The plain product is what other loops over the matrix count to, but two negative counts would make it
        // positive.
        builder.check(Check.CAPACITY, value(inner.input(0)).ge(0), null);
        builder.loop(value(inner.input(0)).times(value(node.input(0))), index -> {
            map(node.body().index(), Node.of(0));
            node.body().nodes().stream().filter(address -> address != inner).forEach(super::visit);
            body(inner, index);
        });
    }

    /** The body's only statement, if that is a loop which uses the two indices only as {@code outer * count + inner}. */
    private @Nullable Node collapsible(Block outer) {
        List<Node> statements =
                outer.nodes().stream().filter(node -> !node.op().isPure()).toList();
        if (statements.size() != 1 || !LoopDependence.isStraight(statements.get(0))) {
            return null;
        }
        Node inner = statements.get(0);
        Node index = inner.body().index();
        List<Node> addresses = accesses.usersOf(index);
        for (Node address : addresses) {
            Node start =
                    address.input(address.input(0) == index ? address.inputs().size() - 1 : 0);
            if (!address.is(Basic.ADD) || !isSame(LoopDependence.stride(start, outer), inner.input(0))) {
                return null;
            }
        }
        for (Node node : inner.body().nodes()) {
            if (!addresses.contains(node) && node.inputs().stream().anyMatch(input -> input.home() == outer)) {
                return null;
            }
        }
        return addresses.isEmpty() || inner.input(0).home() == outer || times.isLate(inner) ? null : inner;
    }

    private static boolean isSame(@Nullable Node stride, Node count) {
        return stride == count || (stride != null && count.isConstant() && stride.isConstant(count.constant()));
    }
}
