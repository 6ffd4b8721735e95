package org.kemiri.internal.nest;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.analysis.Effects;
import org.kemiri.internal.analysis.LoopDependence;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Variable;

/**
 * Sorts a block's late statements about those that must keep the order of the block's runs. What those only wait for can
 * run for all rows before them, and what only waits for them, after.
 */
final class Recursion {
    private final Nest nest;
    private final Block block;
    private final List<Node> statements = new ArrayList<>();

    /** Within one run, the statements that must follow each. */
    private final Map<Node, Set<Node>> followers = new HashMap<>();

    private final Set<Node> core = new HashSet<>();
    private final Set<Node> after = new HashSet<>();

    /** @param gains whether a statement is faster outside the recursion */
    Recursion(Nest nest, Block block, Predicate<Node> gains) {
        this.nest = nest;
        this.block = block;
        Map<Variable, List<Node>> touching = new LinkedHashMap<>();
        for (Node node : block.nodes()) {
            if (nest.times.holdsLateWork(node) && !nest.invariant.contains(node)) {
                statements.add(node);
                followInputs(node, node);
                node.blocks().forEach(nested -> nested.walk(inner -> followInputs(inner, node)));
                for (Variable variable : Effects.of(node).touched()) {
                    touching.computeIfAbsent(variable, unused -> new ArrayList<>())
                            .add(node);
                }
            }
        }
        Effects effects = new Effects();
        statements.forEach(effects::include);
        touching.forEach((variable, users) -> {
            if (nest.times.isLate(variable) && effects.conflictsOn(variable, effects)) {
                order(variable, users);
            }
        });
        closeCore();
        absorb(gains);
    }

    List<Node> before() {
        return statements.stream()
                .filter(node -> !core.contains(node) && !after.contains(node))
                .toList();
    }

    List<Node> core() {
        return statements.stream().filter(core::contains).toList();
    }

    List<Node> after() {
        return statements.stream().filter(after::contains).toList();
    }

    private Set<Node> followers(Node statement) {
        return followers.computeIfAbsent(statement, unused -> new HashSet<>());
    }

    private void followInputs(Node node, Node statement) {
        for (Node input : node.inputs()) {
            if (input.home() == block) {
                followers(input).add(statement);
            }
        }
    }

    private void order(Variable variable, List<Node> users) {
        if (nest.isExpandable(variable, block) || hasElementForEachRun(variable)) {
            for (int i = 1; i < users.size(); i++) {
                followers(users.get(i - 1)).add(users.get(i));
            }
        } else if (users.size() > 1 || !liesInOneBlock(variable, users.get(0))) {
            core.addAll(users);
        }
    }

    /** Its runs keep their order however the statement is split, and it is sorted in its turn. */
    private static boolean liesInOneBlock(Variable variable, Node statement) {
        int touching = 0;
        for (Block nested : statement.blocks()) {
            Effects effects = new Effects();
            nested.nodes().forEach(effects::include);
            touching += effects.touched().contains(variable) ? 1 : 0;
        }
        return touching == 1;
    }

    private boolean hasElementForEachRun(Variable variable) {
        if (!block.hasIndex() || !(block == nest.loop.body() || nest.isExpandable(variable, block.parent()))) {
            return false;
        }
        Set<@Nullable Node> indices = new HashSet<>();
        for (Node access : nest.accesses.of(variable)) {
            if (block.encloses(access.home())) {
                boolean ofElement = access.op() == Op.READ || access.op() == Op.WRITE || access.op() == Op.ADD;
                indices.add(ofElement ? access.index() : null);
            }
        }
        Node index = indices.size() == 1 ? indices.iterator().next() : null;
        Node stride = index == null ? null : LoopDependence.stride(index, block);
        return stride != null && stride.isConstant() && !stride.isConstant(0);
    }

    /** Adds to the core whatever both waits for it and is waited for. */
    private void closeCore() {
        for (Node statement : statements) {
            if (core.contains(statement) || after.contains(statement)) {
                after.addAll(followers(statement));
            }
        }
        for (int i = statements.size() - 1; i >= 0; i--) {
            Node statement = statements.get(i);
            if (after.contains(statement) && !Collections.disjoint(followers(statement), core)) {
                core.add(statement);
            }
        }
        after.removeAll(core);
    }

    /** Leaves in the core what would gain nothing outside it. */
    private void absorb(Predicate<Node> gains) {
        if (core.isEmpty()) {
            return;
        } else if (after.stream().noneMatch(gains)) {
            core.addAll(after);
            after.clear();
        }
        for (int i = statements.size() - 1; i >= 0; i--) {
            Node statement = statements.get(i);
            if (!after.contains(statement) && !gains.test(statement) && core.containsAll(followers(statement))) {
                core.add(statement);
            }
        }
    }
}
