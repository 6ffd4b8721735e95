package org.kemiri.internal.nest;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.kemiri.internal.analysis.Effects;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.RoutineCall;
import org.kemiri.internal.ir.Variable;

/** A block of a nest whose runs, over the whole nest, become the rows of flat loops: one loop for each part of it. */
final class Level {
    /**
     * @param nodes one statement, unless the part is a loop over the level's rows
     * @param inner a level for each block of a loop or a branch that is split in its turn
     */
    record Part(List<Node> nodes, boolean isLoop, List<Level> inner) {}

    final Block block;
    final List<Part> parts = new ArrayList<>();

    /** The private variables that several parts use, which therefore need a copy for each row. */
    final Set<Variable> expanded = new LinkedHashSet<>();

    private final Nest nest;
    private final Set<Node> flattened;

    private Level(Nest nest, Block block, Set<Node> flattened) {
        this.nest = nest;
        this.block = block;
        this.flattened = flattened;
        Recursion recursion = sorted();
        cut(recursion.before());
        addLoop(recursion.core());
        cut(recursion.after());
        findExpanded();
    }

    /**
     * The outermost level, unless the nest is as well left alone.
     *
     * @param flattened the inner loops and branches that may become levels
     */
    static Optional<Level> of(Nest nest, Set<Node> flattened) {
        Level level = new Level(nest, nest.loop.body(), flattened);
        boolean changes = level.parts.size() > 1
                || level.parts.stream().anyMatch(part -> !part.isLoop())
                || nest.invariant.stream().anyMatch(statement -> statement.op() == Op.CALL);
        return changes ? Optional.of(level) : Optional.empty();
    }

    private Recursion sorted() {
        while (true) {
            Recursion recursion = new Recursion(nest, block, node -> standsAlone(node) || nest.isCostly(node));
            Set<Node> core = new HashSet<>(recursion.core());
            boolean changed = false;
            for (Node node : block.nodes()) {
                if (nest.isStackable(node) && (core.contains(node) || !hasExpandableColumns(node))) {
                    changed |= nest.markSequential(node);
                }
            }
            if (!changed) {
                return recursion;
            }
        }
    }

    private boolean hasExpandableColumns(Node call) {
        RoutineCall about = call.subject(RoutineCall.class);
        Variable columns = about.inputs().get(1);
        return nest.isExpandable(columns, block)
                && nest.isExpandable(about.outputs().get(0), block);
    }

    private boolean standsAlone(Node statement) {
        return flattened.contains(statement) || nest.isStackable(statement);
    }

    /** Costly arithmetic gets a loop with no other loop in it, and the rest stays together. */
    private void cut(List<Node> statements) {
        List<Node> rest = new ArrayList<>();
        for (int from = 0, to; from < statements.size(); from = to) {
            Node first = statements.get(from);
            to = from + 1;
            while (isPlain(first) && to < statements.size() && isPlain(statements.get(to))) {
                to++;
            }
            List<Node> run = statements.subList(from, to);
            if (!standsAlone(first) && run.stream().noneMatch(nest::isCostly)) {
                rest.addAll(run);
                continue;
            }
            addLoop(rest);
            rest.clear();
            if (standsAlone(first)) {
                List<Level> inner = new ArrayList<>();
                first.blocks().forEach(nested -> inner.add(new Level(nest, nested, flattened)));
                parts.add(new Part(run, false, inner));
            } else {
                addLoop(run);
            }
        }
        addLoop(rest);
    }

    private static boolean isPlain(Node statement) {
        return statement.blocks().isEmpty() && statement.op() != Op.CALL;
    }

    private void addLoop(List<Node> statements) {
        if (!statements.isEmpty()) {
            parts.add(new Part(List.copyOf(statements), true, List.of()));
        }
    }

    private void findExpanded() {
        Set<Variable> seen = new HashSet<>();
        for (Part part : parts) {
            Effects effects = new Effects();
            part.nodes().forEach(effects::include);
            for (Variable variable : effects.touched()) {
                boolean outlivesLoop = !seen.add(variable) || !part.isLoop();
                if (outlivesLoop
                        && nest.times.isLate(variable)
                        && nest.varies(variable)
                        && nest.isExpandable(variable, block)) {
                    expanded.add(variable);
                }
            }
        }
    }
}
