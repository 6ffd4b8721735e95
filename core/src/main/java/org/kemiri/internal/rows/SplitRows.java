package org.kemiri.internal.rows;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.analysis.Accesses;
import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Rewriter;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.pass.Stage;

/**
 * Makes two loops of a {@link RowLoop} in which the data choose between two formulas, as censoring or a hurdle does.
 * Binding deals the rows out, so that each pays for its own formula alone.
 */
public final class SplitRows extends Rewriter {
    /** The code is written twice, so on average at most this share of a row's arithmetic may remain. */
    private static final double WORTHWHILE = 0.7;

    /** Each takes a walk over the body to judge. */
    private static final int MOST_CONDITIONS = 8;

    private final Accesses accesses;
    private final Builder early;

    private SplitRows(Block late, Builder early) {
        accesses = new Accesses(late);
        this.early = early;
    }

    /** The same halves if no loop is worth splitting. */
    public static Stage.Halves apply(Stage.Halves halves) {
        Builder early = new Builder();
        var pass = new SplitRows(halves.late(), early);
        if (halves.late().nodes().stream().allMatch(node -> pass.condition(node) == null)) {
            return halves;
        }
        new Rewriter(early) {
            void copy() {
                block(halves.early());
            }
        }.copy();
        Block late = pass.rewrite(halves.late());
        return new Stage.Halves(early.finish(), late);
    }

    @Override
    protected void visit(Node node) {
        Node condition = condition(node);
        if (condition == null) {
            super.visit(node);
        } else {
            emitSide(node, condition, true);
            emitSide(node, condition, false);
        }
    }

    /** The best one to split a loop by; null if the node is no such loop. One in a branch may have no columns to deal. */
    private @Nullable Node condition(Node loop) {
        if (!RowLoop.matches(loop, accesses)
                || loop.home().depth() > 0
                || !accesses.usersOf(loop.body().index()).stream().allMatch(RowLoop::isColumn)) {
            return null;
        }
        Block body = loop.body();
        Set<Node> data = new HashSet<>(accesses.usersOf(body.index()));
        for (Node node : body.nodes()) {
            if (node.op() == Op.PRIMITIVE
                    && node.inputs().stream().allMatch(input -> input.isConstant() || data.contains(input))) {
                data.add(node);
            }
        }
        long whole = arithmetic(body.nodes());
        return body.nodes().stream()
                .filter(node -> node.is(Basic.SELECT) && data.contains(node.input(0)))
                .map(select -> select.input(0))
                .distinct()
                .limit(MOST_CONDITIONS)
                .filter(condition -> bothSides(body, condition) <= 2 * WORTHWHILE * whole)
                .min(Comparator.comparingLong(condition -> bothSides(body, condition)))
                .orElse(null);
    }

    private static long bothSides(Block body, Node condition) {
        return arithmetic(needed(body, condition, true)) + arithmetic(needed(body, condition, false));
    }

    private static long arithmetic(List<Node> nodes) {
        return nodes.stream().filter(node -> node.op() == Op.PRIMITIVE).count();
    }

    /** What is left of a body once the condition is known, in order. The selections that it decides are gone. */
    private static List<Node> needed(Block body, Node condition, boolean holds) {
        Set<Node> reached = new HashSet<>();
        Deque<Node> pending = new ArrayDeque<>();
        body.nodes().stream()
                .filter(node -> node.op() == Op.ADD || node.op() == Op.CHECK)
                .forEach(pending::add);
        while (!pending.isEmpty()) {
            Node node = chosen(pending.pop(), condition, holds);
            if (node.home() == body && reached.add(node)) {
                pending.addAll(node.inputs());
            }
        }
        return body.nodes().stream().filter(reached::contains).toList();
    }

    private static Node chosen(Node node, Node condition, boolean holds) {
        return node.is(Basic.SELECT) && node.input(0) == condition
                ? chosen(node.input(holds ? 1 : 2), condition, holds)
                : node;
    }

    private void emitSide(Node loop, Node condition, boolean holds) {
        Block body = loop.body();
        Map<Node, Variable> columns = new LinkedHashMap<>();
        Set<Node> needed = new LinkedHashSet<>(needed(body, condition, holds));
        for (Node node : needed) {
            if (node.inputs().contains(body.index())) {
                columns.put(node, Variable.buffer("side", node.type(), Variable.Scope.SHARED));
            }
        }
        Variable rows = deal(loop, condition, holds, columns);
        builder.loop(Node.shared(rows), index -> {
            for (Node node : body.nodes()) {
                Node chosen = chosen(node, condition, holds);
                if (chosen != node && (needed.contains(chosen) || chosen.home() != body)) {
                    map(node, value(chosen));
                } else if (columns.containsKey(node)) {
                    map(node, builder.load(columns.get(node), index));
                } else if (needed.contains(node)) {
                    super.visit(node);
                }
            }
        });
    }

    /** Has binding copy one side's rows into columns of their own. Gives the variable that holds their number. */
    private Variable deal(Node loop, Node condition, boolean holds, Map<Node, Variable> columns) {
        // A column that is too short fails a check before the loop is reached.
        Node count = accesses.usersOf(loop.body().index()).stream()
                .map(read -> early.length(read.variable()))
                .reduce(atBinding(loop.input(0), Node.of(0)), Node::min);
        Variable rows = Variable.buffer("rows", Type.INT, Variable.Scope.SHARED);
        Node size = early.sum(count, row -> isOnSide(condition, holds, row).toReal())
                .toInt();
        early.allocate(rows, Node.of(1), 0);
        early.store(rows, Node.of(0), size);
        columns.values().forEach(column -> early.allocate(column, size, 0));
        Variable next = early.cell("next", Node.of(0));
        early.loop(
                count,
                row -> early.ifThen(isOnSide(condition, holds, row), () -> {
                    Node place = early.get(next);
                    columns.forEach((read, column) -> early.store(column, place, atBinding(read, row)));
                    early.set(next, place.plus(1));
                }));
        return rows;
    }

    private Node isOnSide(Node condition, boolean holds, Node row) {
        Node value = atBinding(condition, row);
        return holds ? value.isTrue() : value.not();
    }

    /** A value that the data decide. */
    private Node atBinding(Node node, Node row) {
        return switch (node.op()) {
            case CONSTANT -> Node.constant(node.type(), node.constant());
            case SHARED -> early.load(node.variable(), Node.of(0));
            case READ -> early.load(node.variable(), row);
            default ->
                Node.apply(
                        node.primitive(),
                        node.inputs().stream()
                                .map(input -> atBinding(input, row))
                                .toList());
        };
    }
}
