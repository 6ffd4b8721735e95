package org.kemiri.internal.ir;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Puts floating nodes into blocks. Equal expressions become one node, and each goes before the outermost loop in which
 * it does not vary, so common subexpressions and loop invariants need no pass of their own.
 */
final class Placement {
    /** Not a record, whose generated methods take tens of milliseconds to link in a cold JVM. */
    private static final class Expression {
        private final Node node;

        Expression(Node node) {
            this.node = node;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Expression that
                    && node.type() == that.node.type()
                    && node.subject() == that.node.subject()
                    && Double.compare(node.constant(), that.node.constant()) == 0
                    && node.inputs().equals(that.node.inputs());
        }

        @Override
        public int hashCode() {
            return 31 * (31 * node.inputs().hashCode() + Objects.hashCode(node.subject()))
                    + Double.hashCode(node.constant());
        }
    }

    private final Block root;
    private final Map<Node, Node> copies = new IdentityHashMap<>();
    private final Map<Expression, Node> expressions = new HashMap<>();

    Placement(Block root) {
        this.root = root;
    }

    /** A placed node equal to {@code node} that {@code current} can see. Uses a work list: sums can be very deep. */
    Node place(Node node, Block current, String position) {
        Node placed = find(node, current);
        if (placed != null) {
            return placed;
        }
        Deque<Node> pending = new ArrayDeque<>();
        pending.push(node);
        while (!pending.isEmpty()) {
            Node next = pending.peek();
            List<Node> inputs = new ArrayList<>();
            for (Node input : next.inputs()) {
                Node copy = find(input, current);
                if (copy == null) {
                    pending.push(input);
                    break;
                }
                inputs.add(copy);
            }
            if (inputs.size() == next.inputs().size()) {
                // With equal inputs now identical, more identities may apply.
                Node copy = inputs.equals(next.inputs())
                        ? intern(next, current, position)
                        : place(Node.apply(next.primitive(), inputs), current, position);
                copies.put(pending.pop(), copy);
            }
        }
        return Objects.requireNonNull(copies.get(node));
    }

    private @Nullable Node find(Node node, Block current) {
        if (node.isPlaced()) {
            if (!node.home().isOpen() || !node.home().encloses(current)) {
                throw new IllegalStateException(node + " is used outside its block or procedure");
            }
            return node;
        }
        Node copy = copies.get(node);
        return isVisible(copy, current) ? copy : null;
    }

    private static boolean isVisible(@Nullable Node node, Block current) {
        return node != null && node.home().encloses(current);
    }

    private Node intern(Node node, Block current, String position) {
        Expression expression = new Expression(node);
        Node known = expressions.get(expression);
        if (known != null && isVisible(known, current)) {
            return known;
        }
        Block home = node.inputs().isEmpty() ? root : homeOf(node, current);
        Node placed = new Node(node.op(), node.type(), node.inputs(), node.subject(), node.constant(), List.of(), home);
        home.append(placed, position);
        expressions.put(expression, placed);
        return placed;
    }

    private static Block homeOf(Node node, Block current) {
        int deepestInput = 0;
        for (Node input : node.inputs()) {
            deepestInput = Math.max(deepestInput, input.home().depth());
        }
        Block home = current;
        for (Block block = current; block.depth() > deepestInput; block = block.parent()) {
            if (block.isLoopBody()) {
                home = block.parent();
            }
        }
        return home;
    }
}
