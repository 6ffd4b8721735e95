package org.kemiri.internal.autodiff;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.kemiri.internal.analysis.Effects;
import org.kemiri.internal.analysis.LoopDependence;
import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Routine;
import org.kemiri.internal.ir.RoutineCall;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;

/** Emits backward sweeps. They never undo a write: what they need of the forward sweep comes from {@link Recall}. */
final class Backward {
    private record Adjoint(Node value, Guard guard) {
        Adjoint plus(Adjoint other) {
            return new Adjoint(value.plus(other.value), guard.or(other.guard));
        }
    }

    private final SweepPlan plan;
    private final Builder builder;
    private final Recall recall;
    private final ChainRule rule;
    private final boolean traced;
    private final Map<Node, Adjoint> adjoints = new IdentityHashMap<>();

    /** @param traced whether to reject the point, with the model's line, at the first adjoint that is not finite */
    Backward(SweepPlan plan, Builder builder, UnaryOperator<Node> forwardValues, ChainRule rule, boolean traced) {
        this.rule = rule;
        this.traced = traced;
        this.plan = plan;
        this.builder = builder;
        recall = new Recall(plan, builder, forwardValues);
    }

    void clearAdjointCells(Block block) {
        plan.adjointCells(block).values().forEach(cell -> builder.set(cell, Node.of(0)));
    }

    void sweep(Block block) {
        for (int i = block.nodes().size() - 1; i >= 0; i--) {
            Node node = block.nodes().get(i);
            Routine mirror = Effects.mirror(node);
            if (mirror != null) {
                builder.call(mirror, List.of(), List.of(), List.of());
            }
            if (!plan.activity.isActive(node)) {
                continue;
            }
            if (traced) {
                builder.at(block.position(i));
            }
            if (node.op().hasValue()) {
                value(node);
            } else if (node.blocks().isEmpty()) {
                statement(node);
            } else if (!plan.isImmediate(node.body())) {
                control(node);
            }
        }
    }

    private void value(Node node) {
        Variable cell = plan.adjointCells(node.home()).get(node);
        if (cell != null) {
            adjoints.merge(node, new Adjoint(builder.get(cell), Guard.SOMETIMES), Adjoint::plus);
        }
        Adjoint adjoint = adjoints.remove(node);
        if (adjoint == null) {
            return;
        }
        if (node.op() == Op.READ) {
            builder.access(Op.ADD, plan.shadow(node.variable()), recall.index(node), adjoint.value());
        } else if (node.is(Basic.SELECT)) {
            Node condition = recall.value(node.input(0));
            Node zero = Node.of(0.0);
            Guard guard = adjoint.guard();
            pass(node, 1, Node.select(condition, adjoint.value(), zero), guard.and(node.input(0), true));
            pass(node, 2, Node.select(condition, zero, adjoint.value()), guard.and(node.input(0), false));
        } else {
            chainRule(node, adjoint);
        }
    }

    private void chainRule(Node node, Adjoint adjoint) {
        // In x * x the two halves are equal.
        boolean square = node.is(Basic.MULTIPLY) && node.input(0) == node.input(1);
        for (int position = square ? 1 : 0; position < node.inputs().size(); position++) {
            if (plan.activity.isActive(node.input(position))) {
                Node formula = node.primitive().partial(position, node.inputs(), node);
                if (formula != null) {
                    Node partial = recall.expression(formula);
                    Node factor = square ? adjoint.value().times(2) : adjoint.value();
                    boolean guarded = adjoint.guard() != Guard.ALWAYS;
                    if (node.is(Basic.DIVIDE) && position == 1) {
                        // In two steps: the square of a divisor like 1e-200 overflows where the adjoint does not.
                        Node quotient = recall.value(node);
                        factor = rule.product(factor, quotient, guarded).negate();
                        partial = recall.expression(node.input(1).reciprocal());
                    }
                    // A first factor of 0 shields the second, as a selection would.
                    Guard guard = node.is(Basic.SCALE) && position == 1 ? Guard.SOMETIMES : adjoint.guard();
                    Node amount = rule.product(factor, partial, guarded);
                    if (traced) {
                        trace(node, position, amount);
                    }
                    pass(node, position, amount, guard);
                }
            }
        }
    }

    private void trace(Node node, int position, Node amount) {
        builder.require(
                amount.isFinite(),
                "the derivative through {} is {} where its operand is {}",
                node.primitive().name().toLowerCase(Locale.ROOT),
                amount,
                recall.value(node.input(position)));
    }

    private void trace(Variable adjoints) {
        builder.loop(builder.length(adjoints), i -> {
            Node amount = builder.load(adjoints, i);
            builder.require(amount.isFinite(), "the derivative through a call here is {}", amount);
        });
    }

    /** Adds to the adjoint of one of the node's inputs. */
    private void pass(Node node, int position, Node amount, Guard guard) {
        Node input = node.input(position);
        if (!plan.activity.isActive(input)) {
            return;
        }
        if (input.home() == node.home()) {
            adjoints.merge(input, new Adjoint(amount, guard), Adjoint::plus);
        } else {
            Map<Node, Variable> cells = plan.adjointCells(input.home());
            builder.add(cells.computeIfAbsent(input, unused -> Variable.cell("adjoint", Type.REAL)), amount);
        }
    }

    private void statement(Node node) {
        switch (node.op()) {
            case WRITE, ADD -> {
                Variable shadow = plan.shadow(node.variable());
                Node index = recall.index(node);
                Node adjoint = node.variable() == Variable.TARGET && plan.plainTarget
                        ? Node.of(1.0)
                        : builder.access(Op.READ, shadow, index, null);
                if (node.op() == Op.WRITE && !plan.overwritesOnlyFill(node)) {
                    builder.access(Op.WRITE, shadow, index, Node.of(0));
                }
                pass(node, node.inputs().size() - 1, adjoint, Guard.ALWAYS);
            }
            case ALLOCATE -> clearShadow(node.variable());
            case CALL -> call(node);
            default -> throw new IllegalStateException("no derivative rule for " + node);
        }
    }

    private void clearShadow(Variable buffer) {
        if (plan.activity.isActive(buffer) && plan.isRecycled(buffer)) {
            builder.allocate(plan.shadow(buffer), builder.length(plan.shadow(buffer)), 0);
        }
    }

    private void call(Node node) {
        RoutineCall call = node.subject(RoutineCall.class);
        Map<Variable, Variable> restored = new IdentityHashMap<>();
        plan.snapshots(node).forEach((operand, snapshots) -> restored.put(operand, snapshots.pop(builder)));
        List<Integer> active = plan.activeInputs(call);
        List<Variable> ofInputs = new ArrayList<>();
        active.forEach(input -> ofInputs.add(plan.shadow(call.inputs().get(input))));
        List<Variable> ofOutputs = new ArrayList<>();
        for (Variable output : call.outputs()) {
            if (output.type() == Type.REAL) {
                ofOutputs.add(plan.shadow(output));
            }
        }
        List<Node> integers = new ArrayList<>(node.inputs());
        integers.replaceAll(recall::value);
        if (!active.isEmpty()) {
            RoutineCall backward = call.withAdjoints(active, ofInputs, ofOutputs);
            builder.call(backward.rename(operand -> restored.getOrDefault(operand, operand)), integers);
            if (traced) {
                ofInputs.forEach(this::trace);
            }
        }
        call.outputs().forEach(this::clearShadow);
    }

    private void control(Node node) {
        if (node.op() == Op.IF) {
            builder.ifElse(
                    recall.value(node.input(0)),
                    () -> once(node.body()),
                    () -> once(node.blocks().get(1)));
        } else if (node.op() == Op.WHILE) {
            builder.loop(recall.value(node), unused -> once(node.body()));
        } else {
            Node count = recall.value(node.input(0));
            Node firstRow = plan.journal(node.body()).retreat(builder, count);
            builder.loop(count, step -> {
                // Independent passes keep their order, which lets them be vectorised.
                Node index =
                        LoopDependence.isParallel(node) ? step : count.minus(1).minus(step);
                recall.setIndex(node.body(), index);
                deferred(node.body(), firstRow.plus(index));
            });
        }
    }

    private void once(Block block) {
        deferred(block, plan.journal(block).retreat(builder, Node.of(1)));
    }

    private void deferred(Block block, Node row) {
        clearAdjointCells(block);
        recall.enter(block, row);
        sweep(block);
    }
}
