package org.kemiri.internal.ir;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/** The readable form of a procedure. Values are numbered; a variable whose name is taken gets a suffix. */
final class Printer {
    private final StringBuilder out = new StringBuilder();
    private final Map<Object, String> names = new HashMap<>();
    private final Map<String, Integer> uses = new HashMap<>();

    static String print(Block block) {
        Printer printer = new Printer();
        printer.block(block, "");
        return printer.out.toString();
    }

    static String number(Type type, double value) {
        return type == Type.INT ? Integer.toString((int) value) : Double.toString(value);
    }

    private void block(Block block, String indent) {
        for (Node node : block.nodes()) {
            if (node.op() == Op.CONSTANT || node.op() == Op.SHARED) {
                continue;
            }
            out.append(indent).append(node.op().hasValue() ? name(node) + " = " : "");
            out.append(statement(node)).append('\n');
            for (Block nested : node.blocks()) {
                if (nested != node.body() && !nested.nodes().isEmpty()) {
                    out.append(indent).append("else\n");
                }
                block(nested, indent + "  ");
            }
        }
    }

    private String statement(Node node) {
        String inputs = list(node.inputs());
        return switch (node.op()) {
            case PRIMITIVE -> node.primitive().name().toLowerCase(Locale.ROOT) + inputs;
            case READ -> place(node);
            case WRITE -> place(node) + " := " + name(node.value());
            case ADD -> place(node) + " += " + name(node.value());
            case LENGTH -> "length " + name(node.variable());
            case ALLOCATE -> "allocate " + name(node.variable()) + inputs + " of " + node.constant();
            case GROW -> "grow " + name(node.variable()) + inputs;
            case FOR ->
                (node.constant() > 0 ? "vector for " : "for ")
                        + name(node.body().index()) + " < " + name(node.input(0));
            case WHILE -> "while " + name(node.variable());
            case IF -> "if " + name(node.input(0));
            case CHECK -> "check " + node.subject() + inputs;
            case TEXT -> "text \"" + node.subject() + "\"" + (node.inputs().isEmpty() ? "" : inputs);
            case RANDOM -> "random " + node.subject(StaticMethod.class).name() + inputs;
            case KERNEL -> node.subject() + list(node.subject(KernelCall.class).buffers()) + inputs;
            case CALL -> {
                RoutineCall call = node.subject(RoutineCall.class);
                yield (call.isBackward() ? "backward " : "call ") + call + inputs + list(call.reads()) + " -> "
                        + list(call.writes());
            }
            default -> node.op().name().toLowerCase(Locale.ROOT);
        };
    }

    private String place(Node access) {
        Node index = access.index();
        return name(access.variable()) + (index == null ? "" : "[" + name(index) + "]");
    }

    private String list(List<?> items) {
        StringJoiner list = new StringJoiner(", ", "(", ")");
        items.forEach(item -> list.add(name(item)));
        return list.toString();
    }

    private String name(Object item) {
        if (item instanceof Node node && (node.op() == Op.CONSTANT || node.op() == Op.SHARED)) {
            return node.isConstant() ? node.toString() : "$" + name(node.variable());
        }
        return names.computeIfAbsent(item, key -> {
            String stem = key instanceof Variable variable ? variable.name() : "%";
            int use = uses.merge(stem, 1, Integer::sum);
            return key instanceof Node ? stem + use : use == 1 ? stem : stem + "'" + use;
        });
    }
}
