package org.kemiri.internal.autodiff;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Variable;

/** Gives the backward sweep the forward sweep's values: as they are, computed again if that is cheap, or from a journal. */
final class Recall {
    /** The most operations worth repeating to save one store and one load. */
    private static final int RECOMPUTATION_BUDGET = 8;

    private record Visit(Block emitted, Node row) {}

    private final SweepPlan plan;
    private final Builder builder;
    private final UnaryOperator<Node> forwardValues;
    private final Map<Block, Visit> visits = new IdentityHashMap<>();
    private final Map<Node, Node> recalled = new IdentityHashMap<>();

    Recall(SweepPlan plan, Builder builder, UnaryOperator<Node> forwardValues) {
        this.plan = plan;
        this.builder = builder;
        this.forwardValues = forwardValues;
    }

    /** Says that the backward sweep of a block starts here, for the run kept in {@code row}. */
    void enter(Block block, Node row) {
        visits.put(block, new Visit(builder.current(), row));
    }

    void setIndex(Block body, Node index) {
        recalled.put(body.index(), index);
    }

    @Nullable
    Node index(Node access) {
        Node index = access.index();
        return index == null ? null : value(index);
    }

    Node value(Node old) {
        if (plan.isImmediate(old.home())) {
            return forwardValues.apply(old);
        }
        Node known = recalled.get(old);
        if (known == null) {
            Visit visit = Objects.requireNonNull(visits.get(old.home()));
            known = builder.within(visit.emitted(), () -> fetch(old, visit.row()));
            recalled.put(old, known);
        }
        return known;
    }

    /** A floating expression over forward values, such as a derivative rule. Only what it mentions is kept. */
    Node expression(Node rule) {
        return expression(rule, new IdentityHashMap<>());
    }

    private Node expression(Node rule, Map<Node, Node> done) {
        if (rule.isPortable()) {
            return rule;
        } else if (rule.isPlaced()) {
            return value(rule);
        }
        Node result = done.get(rule);
        if (result == null) {
            List<Node> inputs = new ArrayList<>(rule.inputs());
            inputs.replaceAll(input -> expression(input, done));
            result = Node.apply(rule.primitive(), inputs);
            done.put(rule, result);
        }
        return result;
    }

    private Node fetch(Node old, Node row) {
        if (spend(old, old.home(), RECOMPUTATION_BUDGET) < 0) {
            Variable column = plan.journal(old.home()).column(old, old.type());
            return builder.load(column, row);
        }
        List<Node> inputs = new ArrayList<>(old.inputs());
        inputs.replaceAll(this::value);
        return old.op() == Op.PRIMITIVE
                ? Node.apply(old.primitive(), inputs)
                : builder.copy(old, inputs, UnaryOperator.identity());
    }

    /**
     * What is left of the budget after computing the value again: negative if that is dear or impossible. A value from
     * outside the block costs nothing, as it is fetched once for many runs.
     */
    private int spend(Node old, Block block, int budget) {
        if (old.home() != block || old.op() == Op.INDEX || recalled.containsKey(old)) {
            return budget;
        }
        boolean repeatable = switch (old.op()) {
            case PRIMITIVE -> old.primitive() instanceof Basic basic && basic.isCheap();
            case READ, LENGTH -> plan.isStable(old.variable(), old);
            default -> false;
        };
        int left = repeatable ? budget - 1 : -1;
        for (int i = 0; i < old.inputs().size() && left >= 0; i++) {
            left = spend(old.input(i), block, left);
        }
        return left;
    }
}
