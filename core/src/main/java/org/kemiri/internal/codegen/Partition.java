package org.kemiri.internal.codegen;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;

/**
 * Cuts a procedure into methods. HotSpot never compiles one of more than 8000 bytes, and compiles a loop sooner and better
 * when it is a method of its own.
 */
final class Partition {
    /** In {@link #bytes}, which errs on the high side. */
    private static final int METHOD_BYTES = 7500;

    private static final int CALL_BYTES = 4;

    final List<Method> methods = new ArrayList<>();
    private final Map<Node, Method> owners = new HashMap<>();
    private final Map<Block, List<Method>> outlined = new HashMap<>();
    private final Set<Node> escaping = new HashSet<>();

    Partition(Block procedure) {
        Method run = method("run", procedure.nodes());
        assign(procedure, run, METHOD_BYTES);
        procedure.walk(node -> {
            for (Node input : node.inputs()) {
                if (owners.get(input) != owners.get(node) && !input.isConstant()) {
                    escaping.add(input);
                }
            }
        });
    }

    Method owner(Node node) {
        return Objects.requireNonNull(owners.get(node));
    }

    /** The methods that run a block in turn, or null if its code lies in place. */
    @Nullable
    List<Method> outlined(Block block) {
        return outlined.get(block);
    }

    /** Whether another method uses the value, which then travels in a field. */
    boolean escapes(Node value) {
        return escaping.contains(value);
    }

    private Method method(String name, List<Node> statements) {
        Method method = new Method(name, statements);
        methods.add(method);
        return method;
    }

    private Method callee(Method caller, String kind, List<Node> statements) {
        Method callee = method(kind + methods.size(), statements);
        caller.callees.add(callee);
        return callee;
    }

    private void assign(Block block, Method method, int room) {
        List<Node> nodes = block.nodes();
        if (bytes(block) <= room) {
            nodes.forEach(node -> assign(node, method));
            return;
        }
        List<Method> parts = new ArrayList<>();
        for (int from = 0, to = 0; from < nodes.size(); from = to) {
            int size = bytes(nodes.get(to++));
            while (to < nodes.size() && (size += bytes(nodes.get(to))) <= METHOD_BYTES) {
                to++;
            }
            Method part = callee(method, "part", nodes.subList(from, to));
            part.statements.forEach(node -> assign(node, part));
            parts.add(part);
        }
        outlined.put(block, parts);
    }

    private void assign(Node node, Method caller) {
        Method method = isLoop(node) ? callee(caller, node.constant() > 0 ? "fused" : "loop", List.of(node)) : caller;
        owners.put(node, method);
        method.own.add(node);
        if (node.op() == Op.FOR) {
            owners.put(node.body().index(), method);
        }
        for (Block block : node.blocks()) {
            assign(block, method, room(node, block));
        }
    }

    private static boolean isLoop(Node node) {
        return node.op() == Op.FOR || node.op() == Op.WHILE;
    }

    /** Of two branches the first is the likelier to run, as a blocked loop is than its scalar form. */
    private static int room(Node statement, Block block) {
        return isLoop(statement) ? METHOD_BYTES : block == statement.body() ? 2 * METHOD_BYTES / 3 : METHOD_BYTES / 4;
    }

    private static int bytes(Block block) {
        int bytes = 0;
        for (Node node : block.nodes()) {
            bytes += bytes(node);
        }
        return bytes;
    }

    private static int bytes(Node node) {
        if (isLoop(node) || node.isConstant()) {
            return node.isConstant() ? 0 : CALL_BYTES;
        }
        int bytes = switch (node.op()) {
            case PRIMITIVE -> 16 + 4 * node.inputs().size();
            case CALL, KERNEL -> 70 + 16 * node.inputs().size();
            default -> 46;
        };
        for (Block block : node.blocks()) {
            int nested = bytes(block);
            bytes += nested <= room(node, block) ? nested : CALL_BYTES * (2 + 2 * nested / METHOD_BYTES);
        }
        return bytes;
    }
}
