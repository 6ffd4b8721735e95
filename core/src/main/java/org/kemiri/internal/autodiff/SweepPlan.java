package org.kemiri.internal.autodiff;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.kemiri.internal.analysis.Accesses;
import org.kemiri.internal.analysis.Effects;
import org.kemiri.internal.analysis.LoopDependence;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Journal;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.RoutineCall;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;

/**
 * What the two sweeps agree on. A block is <em>immediate</em> if its backward sweep follows each run of it at once, so
 * that its values are still at hand: the procedure itself, and loops and branches that only add to the target. Any other
 * block keeps in a journal what its backward sweep cannot cheaply compute again.
 */
final class SweepPlan {
    final Activity activity;
    final Accesses accesses;

    /** Whether the target is only added to, so that its adjoint is 1 throughout. */
    final boolean plainTarget;

    private final Set<Block> immediate = new HashSet<>();
    private final Map<Variable, Variable> shadows = new LinkedHashMap<>();
    private final Map<Block, List<Variable>> cells = new HashMap<>();
    private final Map<Block, Journal> journals = new LinkedHashMap<>();
    private final Map<Block, Map<Node, Variable>> adjointCells = new LinkedHashMap<>();
    private final Map<Node, Map<Variable, Snapshots>> snapshots = new LinkedHashMap<>();

    SweepPlan(Block procedure, Variable independent, Variable gradient) {
        activity = new Activity(procedure, independent);
        accesses = new Accesses(procedure);
        shadows.put(independent, gradient);
        boolean plain = true;
        for (Node access : accesses.of(Variable.TARGET)) {
            plain &= access.op() == Op.ADD;
        }
        plainTarget = plain;
        markImmediate(procedure);
        for (Variable variable : activity.variables()) {
            if (!variable.isBuffer()) {
                Block first = accesses.of(variable).get(0).home();
                boolean local = variable != Variable.TARGET && accesses.isPrivateTo(variable, first);
                cells.computeIfAbsent(local ? scope(first) : procedure, unused -> new ArrayList<>())
                        .add(variable);
            }
        }
    }

    private void markImmediate(Block block) {
        immediate.add(block);
        for (Node node : block.nodes()) {
            if (!node.blocks().isEmpty() && activity.isActive(node) && plainTarget && onlyAddsToTarget(node)) {
                node.blocks().forEach(this::markImmediate);
            }
        }
    }

    private boolean onlyAddsToTarget(Node statement) {
        for (Variable variable : Effects.of(statement).touched()) {
            boolean contained = variable == Variable.TARGET
                    || !activity.isActive(variable)
                    || !accesses.isWrittenAfter(variable, statement);
            for (Block block : statement.blocks()) {
                contained |= accesses.isPrivateTo(variable, block);
            }
            if (!contained) {
                return false;
            }
        }
        return true;
    }

    boolean isImmediate(Block block) {
        return immediate.contains(block);
    }

    /** Whether the backward sweep of {@code node} finds the variable as the node left it. */
    boolean isStable(Variable variable, Node node) {
        return accesses.isFinalAt(variable, node, scope(node.home()));
    }

    /** The nearest immediate block. */
    private Block scope(Block block) {
        Block scope = block;
        while (!isImmediate(scope)) {
            scope = scope.parent();
        }
        return scope;
    }

    /** Whether several generations of the buffer share one shadow, which must then fit them all and be cleared. */
    boolean isRecycled(Variable buffer) {
        int definitions = 0;
        for (Node write : accesses.writesOf(buffer)) {
            if (Accesses.defines(write, buffer)) {
                definitions += isImmediate(write.home()) ? 1 : 2;
            }
        }
        return definitions > 1;
    }

    /** Whether a write to a buffer replaces only what it was allocated with, which needs no adjoint. */
    boolean overwritesOnlyFill(Node write) {
        List<Node> writes = accesses.writesOf(write.variable());
        Node allocation = writes.get(0);
        Block body = write.home();
        if (allocation.op() != Op.ALLOCATE
                || writes.get(1) != write
                || !body.hasIndex()
                || body.parent() != allocation.home()) {
            return false;
        }
        Node stride = LoopDependence.stride(write.input(0), body);
        return stride != null && stride.isConstant() && !stride.isConstant(0);
    }

    /** The variable that holds the adjoints of an active one. */
    Variable shadow(Variable variable) {
        return shadows.computeIfAbsent(
                variable,
                unused -> variable.isBuffer()
                        ? Variable.buffer("d_" + variable, Type.REAL, Variable.Scope.LOCAL)
                        : Variable.cell("d_" + variable, Type.REAL));
    }

    Journal journal(Block block) {
        return journals.computeIfAbsent(block, unused -> new Journal(Variable.Scope.LOCAL));
    }

    /** The cells in which nested blocks sum their parts of the adjoints of this block's values. */
    Map<Node, Variable> adjointCells(Block block) {
        return adjointCells.computeIfAbsent(block, unused -> new LinkedHashMap<>());
    }

    /** The operands of a call that will have changed by its backward sweep. */
    Map<Variable, Snapshots> snapshots(Node call) {
        return snapshots.computeIfAbsent(call, unused -> {
            Map<Variable, Snapshots> unstable = new LinkedHashMap<>();
            for (Variable operand : Effects.of(call).touched()) {
                if (!isStable(operand, call)) {
                    unstable.put(operand, new Snapshots(operand));
                }
            }
            return unstable;
        });
    }

    List<Integer> activeInputs(RoutineCall call) {
        List<Integer> active = new ArrayList<>();
        for (int i = 0; i < call.inputs().size(); i++) {
            if (activity.isActive(call.inputs().get(i))) {
                active.add(i);
            }
        }
        return active;
    }

    /** The active cells that live within one run of an immediate block, and of no smaller one. */
    List<Variable> cellsOf(Block immediate) {
        return cells.getOrDefault(immediate, List.of());
    }

    /** The journals that one run of an immediate block fills and empties. */
    List<Journal> journalsOf(Block immediate) {
        List<Journal> own = new ArrayList<>();
        journals.forEach((block, journal) -> {
            if (scope(block) == immediate) {
                own.add(journal);
            }
        });
        snapshots.forEach((call, ofCall) -> {
            if (scope(call.home()) == immediate) {
                ofCall.values().forEach(each -> own.addAll(each.journals()));
            }
        });
        return own;
    }
}
