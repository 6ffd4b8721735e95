package org.kemiri.internal.rows;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.kemiri.internal.analysis.Accesses;
import org.kemiri.internal.analysis.Summand;
import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Variable;

/** An outermost loop that only adds to the target, and whose terms may differ only in the columns of data that they read. */
final class RowLoop {
    /** Terms and checks that are summed and made in one loop. */
    record Part(List<Summand> terms, List<Node> checks, BitSet columns) {}

    final Accesses accesses;
    final Block body;

    /** The reads of shared buffers at the loop's index. */
    final List<Node> columns;

    private final Map<Node, BitSet> dependence = new HashMap<>();

    RowLoop(Node loop, Accesses accesses) {
        this.accesses = accesses;
        body = loop.body();
        columns = accesses.usersOf(body.index()).stream()
                .filter(RowLoop::isColumn)
                .toList();
        for (Node node : body.nodes()) {
            BitSet used = new BitSet();
            node.inputs().forEach(input -> used.or(columnsOf(input)));
            if (columns.contains(node)) {
                used.set(columns.indexOf(node));
            } else if (node.inputs().contains(body.index())) {
                used.set(columns.size());
            }
            dependence.put(node, used);
        }
    }

    static boolean matches(Node loop, Accesses accesses) {
        return onlyAddsToTarget(loop)
                && accesses.usersOf(loop.body().index()).stream().anyMatch(RowLoop::isColumn);
    }

    /** Whether the node is an outermost loop, of a length that binding knows, with no other effect. */
    static boolean onlyAddsToTarget(Node loop) {
        if (loop.op() != Op.FOR
                || loop.home().loopDepth() > 0
                || !loop.input(0).inputs().isEmpty()
                || !loop.input(0).op().isPure()) {
            return false;
        }
        for (Node node : loop.body().nodes()) {
            boolean target = node.hasVariable() && node.variable() == Variable.TARGET;
            boolean allowed = node.op() == Op.ADD
                    ? target
                    : node.op() == Op.READ ? !target : node.op() == Op.PRIMITIVE || node.op() == Op.CHECK;
            if (!allowed) {
                return false;
            }
        }
        return true;
    }

    static boolean isColumn(Node user) {
        return user.op() == Op.READ && user.variable().scope() == Variable.Scope.SHARED;
    }

    /** Whether no more than these columns tell rows apart. The bit after the last column stands for the index itself. */
    boolean canMerge(BitSet used) {
        return !used.get(columns.size());
    }

    BitSet columnsOf(Node value) {
        return dependence.getOrDefault(value, new BitSet());
    }

    /**
     * The main part, then one for each set of costly terms that reads few columns and shares no costly value with the
     * rest. A gamma function of a count, say, is then evaluated once for each distinct count.
     */
    List<Part> parts() {
        Part main = new Part(new ArrayList<>(), new ArrayList<>(), new BitSet());
        List<Summand> terms = new ArrayList<>();
        for (Node node : body.nodes()) {
            if (node.op() == Op.ADD) {
                terms.addAll(Summand.of(node, accesses));
            }
        }
        Set<Node> costlyInMain = new HashSet<>();
        for (Summand term : terms) {
            if (!isNarrow(term)) {
                costlyInMain.addAll(costlyValues(term));
            }
        }
        List<Part> parts = new ArrayList<>(List.of(main));
        for (Summand term : terms) {
            BitSet used = columnsOf(term.value());
            Part part = isNarrow(term) && !costlyInMain.containsAll(costlyValues(term))
                    ? sidePart(parts, used, true)
                    : main;
            part.terms().add(term);
            part.columns().or(used);
        }
        for (Node node : body.nodes()) {
            if (node.op() == Op.CHECK) {
                Part part = sidePart(parts, columnsOf(node), false);
                part.checks().add(node);
                part.columns().or(columnsOf(node));
            }
        }
        return parts;
    }

    private boolean isNarrow(Summand term) {
        BitSet used = columnsOf(term.value());
        boolean usesIndex = accesses.usersOf(body.index()).size() > columns.size();
        return canMerge(used) && (usesIndex || 2 * used.cardinality() <= columns.size());
    }

    /** A side part that reads all the given columns. Failing that, a new one or the main part. */
    private static Part sidePart(List<Part> parts, BitSet used, boolean create) {
        for (Part part : parts.subList(1, parts.size())) {
            BitSet missing = (BitSet) used.clone();
            missing.andNot(part.columns());
            if (missing.isEmpty()) {
                return part;
            }
        }
        if (create) {
            parts.add(new Part(new ArrayList<>(), new ArrayList<>(), new BitSet()));
        }
        return parts.get(create ? parts.size() - 1 : 0);
    }

    private List<Node> costlyValues(Summand term) {
        List<Node> costly = cone(List.of(term.value()));
        costly.removeIf(
                node -> node.op() != Op.PRIMITIVE || (node.primitive() instanceof Basic basic && basic.isCheap()));
        return costly;
    }

    /** The body's nodes that a part needs, in order. */
    List<Node> nodesOf(Part part) {
        List<Node> roots = new ArrayList<>(part.checks());
        part.terms().forEach(term -> roots.add(term.value()));
        return cone(roots);
    }

    private List<Node> cone(List<Node> roots) {
        Set<Node> needed = new HashSet<>(roots);
        List<Node> nodes = new ArrayList<>(body.nodes());
        for (int i = nodes.size() - 1; i >= 0; i--) {
            if (needed.contains(nodes.get(i))) {
                needed.addAll(nodes.get(i).inputs());
            }
        }
        nodes.retainAll(needed);
        return nodes;
    }
}
