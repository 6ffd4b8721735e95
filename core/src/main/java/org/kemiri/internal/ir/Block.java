package org.kemiri.internal.ir;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Nodes in the order in which they run. A value is visible to the rest of its block, nested blocks included. */
public final class Block {
    private final @Nullable Block parent;
    private final int depth;
    private final boolean repeats;
    private final @Nullable Node index;
    private final List<Node> nodes = new ArrayList<>();
    private final List<Node> view = Collections.unmodifiableList(nodes);
    private final List<String> positions = new ArrayList<>();
    private boolean open = true;

    /** @param kind the statement that owns the block, or null for the outermost one */
    Block(@Nullable Block parent, @Nullable Op kind) {
        this.parent = parent;
        depth = parent == null ? 0 : parent.depth + 1;
        repeats = kind == Op.FOR || kind == Op.WHILE;
        index = kind == Op.FOR ? new Node(Op.INDEX, Type.INT, List.of(), null, 0, List.of(), this) : null;
    }

    public List<Node> nodes() {
        return view;
    }

    /** Where in the user's model the node with this number was emitted. Empty after a pass. */
    public String position(int node) {
        return positions.get(node);
    }

    /** The counter of the {@code FOR} loop whose body this is. */
    public Node index() {
        return Objects.requireNonNull(index);
    }

    public boolean hasIndex() {
        return index != null;
    }

    public Block parent() {
        return Objects.requireNonNull(parent);
    }

    /** 0 for the outermost block. */
    public int depth() {
        return depth;
    }

    public boolean isLoopBody() {
        return repeats;
    }

    /** How many loops enclose this block's nodes. */
    public int loopDepth() {
        return parent == null ? 0 : parent.loopDepth() + (repeats ? 1 : 0);
    }

    /** Whether {@code other} is this block or lies within it. */
    public boolean encloses(Block other) {
        Block ancestor = other;
        while (ancestor.depth > depth) {
            ancestor = ancestor.parent();
        }
        return ancestor == this;
    }

    /** Visits every node in program order, a statement before its blocks. */
    public void walk(Consumer<Node> visitor) {
        for (Node node : nodes) {
            visitor.accept(node);
            for (Block block : node.blocks()) {
                block.walk(visitor);
            }
        }
    }

    /** The number of nodes, nested ones included. */
    public int size() {
        int size = nodes.size();
        for (Node node : nodes) {
            for (Block block : node.blocks()) {
                size += block.size();
            }
        }
        return size;
    }

    void append(Node node, String position) {
        nodes.add(node);
        positions.add(position);
    }

    boolean isOpen() {
        return open;
    }

    void close() {
        open = false;
    }

    @Override
    public String toString() {
        return Printer.print(this);
    }
}
