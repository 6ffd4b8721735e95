package org.kemiri.internal.analysis;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.RoutineCall;
import org.kemiri.internal.ir.Variable;

/** Where in a procedure each variable is touched and each value used, in program order. */
public final class Accesses {
    private final Map<Node, Integer> order = new IdentityHashMap<>();
    private final Map<Variable, List<Node>> all = new IdentityHashMap<>();
    private final Map<Variable, List<Node>> writes = new IdentityHashMap<>();
    private final Map<Node, List<Node>> users = new IdentityHashMap<>();
    private final Map<Block, Node> owners = new IdentityHashMap<>();

    public Accesses(Block procedure) {
        procedure.walk(node -> {
            order.put(node, order.size());
            for (Node input : node.inputs()) {
                append(users, input, node);
            }
            for (Block block : node.blocks()) {
                owners.put(block, node);
            }
            for (Variable variable : Effects.reads(node)) {
                append(all, variable, node);
            }
            for (Variable variable : Effects.writes(node)) {
                append(all, variable, node);
                append(writes, variable, node);
            }
        });
    }

    private static <K> void append(Map<K, List<Node>> lists, K key, Node node) {
        lists.computeIfAbsent(key, unused -> new ArrayList<>(2)).add(node);
    }

    public List<Node> of(Variable variable) {
        return all.getOrDefault(variable, List.of());
    }

    public List<Node> writesOf(Variable variable) {
        return writes.getOrDefault(variable, List.of());
    }

    public List<Node> usersOf(Node value) {
        return users.getOrDefault(value, List.of());
    }

    /** The statement that a nested block belongs to. */
    public Node owner(Block block) {
        return Objects.requireNonNull(owners.get(block));
    }

    /** The node of {@code block} that is, or holds, the given one. */
    public Node statementOf(Node node, Block block) {
        Node statement = node;
        while (statement.home() != block) {
            statement = owner(statement.home());
        }
        return statement;
    }

    /** Whether {@code first} starts earlier in the text. */
    public boolean precedes(Node first, Node second) {
        return Objects.requireNonNull(order.get(first)) < Objects.requireNonNull(order.get(second));
    }

    /** Whether the text after the start of {@code node} changes the variable. */
    public boolean isWrittenAfter(Variable variable, Node node) {
        List<Node> changes = writesOf(variable);
        return !changes.isEmpty() && precedes(node, changes.get(changes.size() - 1));
    }

    public boolean isWrittenIn(Variable variable, Block block) {
        for (Node write : writesOf(variable)) {
            if (block.encloses(write.home())) {
                return true;
            }
        }
        return false;
    }

    /** Whether nothing can change the variable once {@code node} has run, before the end of {@code scope}. */
    public boolean isFinalAt(Variable variable, Node node, Block scope) {
        for (Block block = node.home(); block != scope; block = block.parent()) {
            if (block.isLoopBody() && isWrittenIn(variable, block)) {
                return false;
            }
        }
        return !isWrittenAfter(variable, node);
    }

    /** Whether the variable carries nothing into or out of a run of {@code block}. */
    public boolean isPrivateTo(Variable variable, Block block) {
        List<Node> accesses = of(variable);
        Node first = accesses.get(0);
        return variable.scope() == Variable.Scope.LOCAL
                && defines(first, variable)
                && block.encloses(first.home())
                && first.home().encloses(accesses.get(accesses.size() - 1).home());
    }

    /** Whether the node replaces all that the variable held. */
    public static boolean defines(Node node, Variable variable) {
        return node.op() == Op.CALL
                ? node.subject(RoutineCall.class).outputs().contains(variable)
                : node.op() == Op.ALLOCATE || (node.op() == Op.WRITE && !variable.isBuffer());
    }
}
