package org.kemiri.internal.nest;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.kemiri.internal.analysis.BindingTimes;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Rewriter;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;

/** Makes a constant of the length of an inner loop, where the data give it anew for each row but always the same. */
public final class EqualLengths implements Survey {
    private final Block density;
    private final BindingTimes times;

    /** By an integer that decides a length, where the survey writes its only value, or else -1. */
    private final Map<Node, Variable> lengths = new LinkedHashMap<>();

    public EqualLengths(Block density) {
        this.density = density;
        times = new BindingTimes(density, false, Set.of());
        density.walk(node -> {
            if (node.op() == Op.FOR && times.holdsLateWork(node)) {
                collect(node.input(0), new HashSet<>());
            }
        });
    }

    /** Takes the value if it rests on what a loop reads from the data, and says whether it does. */
    private boolean collect(Node value, Set<Node> seen) {
        if (value.type() != Type.INT || value.home().loopDepth() == 0 || times.isLate(value) || !seen.add(value)) {
            return lengths.containsKey(value);
        }
        boolean read = value.op() == Op.READ;
        for (Node input : read ? List.<Node>of() : value.inputs()) {
            read |= collect(input, seen);
        }
        if (read) {
            lengths.computeIfAbsent(value, unused -> Variable.buffer("length", Type.INT, Variable.Scope.SHARED));
        }
        return read;
    }

    @Override
    public List<Variable> findings() {
        return List.copyOf(lengths.values());
    }

    @Override
    public Block procedure() {
        return new Watcher().rewrite(density);
    }

    @Override
    public Block apply(Map<Variable, Integer> found) {
        return new Rewriter() {
            @Override
            protected void visit(Node node) {
                super.visit(node);
                if (lengths.containsKey(node) && found.containsKey(lengths.get(node))) {
                    map(node, Node.of(Objects.requireNonNull(found.get(lengths.get(node)))));
                }
            }
        }.rewrite(density);
    }

    private final class Watcher extends Rewriter {
        private record Range(Variable least, Variable most) {}

        private final Map<Node, Range> ranges = new LinkedHashMap<>();

        @Override
        protected void block(Block block) {
            if (block.depth() > 0) {
                super.block(block);
                return;
            }
            for (Node length : lengths.keySet()) {
                ranges.put(
                        length,
                        new Range(
                                builder.cell("least", Node.of(Integer.MAX_VALUE)), builder.cell("most", Node.of(-1))));
            }
            super.block(block);
            ranges.forEach((length, range) -> {
                Variable finding = Objects.requireNonNull(lengths.get(length));
                Node least = builder.get(range.least);
                builder.allocate(finding, Node.of(1), 0);
                builder.store(finding, Node.of(0), Node.select(least.eq(builder.get(range.most)), least, Node.of(-1)));
            });
        }

        @Override
        protected void visit(Node node) {
            if (times.isLate(node)) {
                return;
            }
            super.visit(node);
            Range range = ranges.get(node);
            if (range != null) {
                builder.set(range.least, builder.get(range.least).min(value(node)));
                builder.set(range.most, builder.get(range.most).max(value(node)));
            }
        }
    }
}
