package org.kemiri.internal.ir;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The base of every pass: it emits a procedure again, node by node, and a pass overrides what it changes. Pure nodes
 * float until a statement uses them, so each rewrite also folds, shares and hoists them, and drops the unused ones. The
 * messages of checks are left behind.
 */
public class Rewriter {
    protected final Builder builder;
    private final Map<Node, Node> values = new IdentityHashMap<>();

    protected Rewriter() {
        this(new Builder());
    }

    protected Rewriter(Builder builder) {
        this.builder = builder;
    }

    public final Block rewrite(Block procedure) {
        block(procedure);
        return builder.finish();
    }

    protected void block(Block block) {
        for (Node node : block.nodes()) {
            visit(node);
        }
    }

    protected void visit(Node node) {
        switch (node.op()) {
            case CONSTANT -> map(node, Node.constant(node.type(), node.constant()));
            case SHARED -> map(node, Node.shared(node.variable()));
            case PRIMITIVE -> map(node, Node.apply(node.primitive(), inputs(node)));
            case FOR -> builder.loop(value(node.input(0)), index -> body(node, index));
            case WHILE -> builder.whileLoop(variable(node.variable()), () -> block(node.body()));
            case IF ->
                builder.ifElse(
                        value(node.input(0)),
                        () -> block(node.body()),
                        () -> block(node.blocks().get(1)));
            case CHECK -> builder.check(node.subject(Check.class), value(node.input(0)), null);
            case PRINT -> builder.print(() -> block(node.body()));
            default -> map(node, builder.copy(node, inputs(node), this::variable));
        }
    }

    /** Emits one pass of a {@code FOR} loop. */
    protected final void body(Node loop, Node index) {
        map(loop.body().index(), index);
        block(loop.body());
    }

    protected Variable variable(Variable old) {
        return old;
    }

    protected Node value(Node old) {
        return Objects.requireNonNull(values.get(old), "a value is used before it is defined");
    }

    protected final void map(Node old, Node replacement) {
        values.put(old, replacement);
    }

    protected final List<Node> inputs(Node old) {
        List<Node> inputs = new ArrayList<>(old.inputs().size());
        for (Node input : old.inputs()) {
            inputs.add(value(input));
        }
        return inputs;
    }
}
