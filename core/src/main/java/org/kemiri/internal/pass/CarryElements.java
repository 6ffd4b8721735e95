package org.kemiri.internal.pass;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.kemiri.internal.analysis.Address;
import org.kemiri.internal.analysis.LoopDependence;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Rewriter;
import org.kemiri.internal.ir.Variable;

/**
 * In a recursion, hands the element that one pass writes to the next pass in a cell. A recursion runs at the speed of
 * its longest chain, and the trip through memory is most of that.
 */
public final class CarryElements extends Rewriter {
    /** The cell that each write also fills. */
    private final Map<Node, Variable> sources = new HashMap<>();

    private final Set<Node> carried = new HashSet<>();

    public static Block apply(Block procedure) {
        return new CarryElements().rewrite(procedure);
    }

    @Override
    protected void visit(Node node) {
        Variable cell = sources.get(node);
        if (cell != null) {
            Node index = value(node.input(0));
            Node stored = node.op() == Op.ADD
                    ? builder.load(node.variable(), index).plus(value(node.value()))
                    : value(node.value());
            builder.store(node.variable(), index, stored);
            builder.set(cell, stored);
        } else if (node.op() == Op.FOR && LoopDependence.isStraight(node)) {
            loop(node);
        } else if (!carried.contains(node)) {
            super.visit(node);
        }
    }

    private void loop(Node loop) {
        Node count = value(loop.input(0));
        Map<Node, Variable> cells = new LinkedHashMap<>();
        for (Node read : loop.body().nodes()) {
            List<Node> writes = read.op() == Op.READ ? writesOfPassBefore(read) : List.of();
            if (!writes.isEmpty() && !sources.containsKey(writes.get(0))) {
                Node first = LoopDependence.addressAt(read.input(0), loop.body(), Node.of(0), this::value);
                Variable cell = builder.cell(
                        "carried", builder.load(read.variable(), Node.select(count.gt(0), first, Node.of(0))));
                writes.forEach(write -> sources.put(write, cell));
                cells.put(read, cell);
            }
        }
        builder.loop(count, index -> {
            cells.forEach((read, cell) -> map(read, builder.get(cell)));
            carried.addAll(cells.keySet());
            body(loop, index);
        });
    }

    /** The writes that left the element which {@code read} finds, or none unless that is certain. */
    private static List<Node> writesOfPassBefore(Node read) {
        Block body = read.home();
        Address wanted = Address.of(read.index());
        Node base = wanted.base();
        Node stride = base == null ? null : LoopDependence.stride(base, body);
        if (stride == null || !stride.isConstant() || stride.isConstant(0)) {
            return List.of();
        }
        List<Node> writes = new ArrayList<>();
        boolean beforeRead = true;
        for (Node node : body.nodes()) {
            beforeRead &= node != read;
            if ((node.op() == Op.WRITE || node.op() == Op.ADD) && node.variable() == read.variable()) {
                Address written = Address.of(node.index());
                if (written.base() != base || (beforeRead && written.offset() == wanted.offset())) {
                    return List.of();
                } else if (written.offset() == wanted.offset() + stride.constant()) {
                    writes.add(node);
                }
            }
        }
        return writes;
    }
}
