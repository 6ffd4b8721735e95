package org.kemiri.internal.nest;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.kemiri.internal.analysis.Accesses;
import org.kemiri.internal.analysis.BindingTimes;
import org.kemiri.internal.analysis.LoopDependence;
import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Rewriter;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;

/** Counts how often each block of a nest runs, and so chooses what to flatten. */
public final class NestSizes implements Survey {
    private static final int LEAST_PASSES = 4;

    /** Fewer rows do not pay for starting a flat loop. */
    private static final int LEAST_ROWS = 32;

    /** Rows and elements of a nest in all. Beyond this, copies for each row cost more in memory than they save. */
    private static final int MOST_ROWS = 1 << 23;

    /** A flat loop must gather what an inner loop holds in registers, so it pays only up to these mean lengths. */
    private static final int LONGEST_CHEAP = 8;

    private static final int LONGEST_COSTLY = 48;

    private final Block density;
    private final Accesses accesses;
    private final BindingTimes times;

    /** By loop or branch, where the survey writes 1 to have it flattened. */
    private final Map<Node, Variable> choices = new LinkedHashMap<>();

    public NestSizes(Block density) {
        this.density = density;
        accesses = new Accesses(density);
        times = new BindingTimes(density, false, Set.of());
        density.walk(loop -> {
            if (Nest.matches(loop, times)) {
                Set<Node> inner = new LinkedHashSet<>();
                loop.body().walk(node -> {
                    if (!node.blocks().isEmpty() && !times.isLate(node) && times.holdsLateWork(node)) {
                        inner.add(node);
                    }
                });
                if (Level.of(new Nest(loop, accesses, times), inner).isPresent()) {
                    inner.add(loop);
                    inner.forEach(node -> choices.put(node, Variable.buffer("flat", Type.INT, Variable.Scope.SHARED)));
                }
            }
        });
    }

    @Override
    public List<Variable> findings() {
        return List.copyOf(choices.values());
    }

    @Override
    public Block procedure() {
        return new Counter().rewrite(density);
    }

    @Override
    public Block apply(Map<Variable, Integer> chosen) {
        Set<Node> flattened = new HashSet<>(choices.keySet());
        flattened.removeIf(node -> chosen.getOrDefault(choices.get(node), 0) == 0);
        return flattened.isEmpty() ? density : SplitNests.apply(density, accesses, times, flattened);
    }

    private final class Counter extends Rewriter {
        private final Map<Block, Variable> runs = new HashMap<>();
        private final Variable size = Variable.cell("size", Type.REAL);

        @Override
        protected void block(Block block) {
            if (block.depth() == 0) {
                choices.values().forEach(choice -> builder.allocate(choice, Node.of(1), 0));
            }
            super.block(block);
        }

        @Override
        protected void visit(Node node) {
            if (choices.containsKey(node) && node.home().loopDepth() == 0) {
                survey(new Nest(node, accesses, times));
                return;
            } else if (node.home().loopDepth() > 0 && times.holdsLateWork(node)) {
                count(node);
            }
            if (!times.isLate(node)) {
                super.visit(node);
            }
        }

        private void count(Node node) {
            boolean sized = node.op() == Op.FOR || node.op() == Op.ALLOCATE || node.op() == Op.CALL;
            if (sized && !node.inputs().isEmpty() && !times.isLate(node.input(0))) {
                Node amount = value(node.input(0)).max(0);
                builder.add(size, amount);
                if (node.op() == Op.FOR && choices.containsKey(node)) {
                    builder.add(runs(node.body()), amount);
                }
            } else if (node.op() == Op.IF && choices.containsKey(node)) {
                builder.add(runs(node.body()), value(node.input(0)));
                builder.add(runs(node.blocks().get(1)), value(node.input(0)).not());
            }
        }

        private Variable runs(Block block) {
            return runs.computeIfAbsent(block, unused -> Variable.cell("runs", Type.REAL));
        }

        private void survey(Nest nest) {
            List<Node> inner = new ArrayList<>(choices.keySet());
            inner.removeIf(node -> !nest.holds(node));
            inner.forEach(node -> node.blocks().forEach(block -> builder.set(runs(block), Node.of(0))));
            Node passes = value(nest.loop.input(0));
            builder.set(runs(nest.loop.body()), passes);
            builder.set(size, passes);
            super.visit(nest.loop);
            choose(nest.loop, passes.ge(LEAST_PASSES).and(builder.get(size).le(MOST_ROWS)));
            for (Node node : inner) {
                Node starts = builder.get(runs(node.home()));
                Node rows = node.op() == Op.FOR ? builder.get(runs(node.body())) : starts;
                choose(node, rows.ge(LEAST_ROWS).and(rows.le(starts.times(longest(nest, node)))));
            }
        }

        /** A function with no SIMD form is worth any gather, for the chance that rows share it. */
        private int longest(Nest nest, Node statement) {
            int[] longest = {LONGEST_CHEAP};
            statement.body().walk(node -> {
                if (nest.isCostly(node)) {
                    longest[0] = Math.max(longest[0], node.primitive() instanceof Basic ? LONGEST_COSTLY : MOST_ROWS);
                } else if (isGather(node)) {
                    longest[0] = Math.max(longest[0], LONGEST_COSTLY);
                }
            });
            return longest[0];
        }

        private boolean isGather(Node node) {
            Node index = node.op() == Op.READ && times.isLate(node) ? node.index() : null;
            return index != null && node.home().hasIndex() && LoopDependence.stride(index, node.home()) == null;
        }

        private void choose(Node statement, Node flatten) {
            builder.store(Objects.requireNonNull(choices.get(statement)), Node.of(0), flatten);
        }
    }
}
