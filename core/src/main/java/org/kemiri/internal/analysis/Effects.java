package org.kemiri.internal.analysis;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.KernelCall;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Routine;
import org.kemiri.internal.ir.RoutineCall;
import org.kemiri.internal.ir.Variable;

/** The variables that some code touches. Sets keep program order, so that generated code is the same on every run. */
public final class Effects {
    public final Set<Variable> read = new LinkedHashSet<>();

    /** Changed in any way. */
    public final Set<Variable> written = new LinkedHashSet<>();

    /** Changed other than by {@link Op#ADD}. */
    public final Set<Variable> overwritten = new LinkedHashSet<>();

    public final Set<Variable> resized = new LinkedHashSet<>();

    /** Whether it prints, is a mark or may never end, so that no check may be put off until after it. */
    public boolean observable;

    /** The {@link Routine#mirror} of a statement that is a mark. */
    public static @Nullable Routine mirror(Node statement) {
        return statement.op() == Op.CALL
                ? statement.subject(RoutineCall.class).routine().mirror()
                : null;
    }

    /** Of a statement and everything in it. */
    public static Effects of(Node statement) {
        Effects effects = new Effects();
        effects.include(statement);
        return effects;
    }

    public void include(Node statement) {
        read.addAll(reads(statement));
        List<Variable> writes = writes(statement);
        written.addAll(writes);
        if (statement.op() != Op.ADD) {
            overwritten.addAll(writes);
        }
        observable |= statement.op() == Op.PRINT || statement.op() == Op.WHILE || mirror(statement) != null;
        if (resizes(statement)) {
            resized.addAll(writes);
        }
        for (Block block : statement.blocks()) {
            for (Node node : block.nodes()) {
                if (!node.op().isPure()) {
                    include(node);
                }
            }
        }
    }

    private static boolean resizes(Node node) {
        return switch (node.op()) {
            case ALLOCATE, GROW, CALL -> true;
            case KERNEL -> node.subject(KernelCall.class).takesBuffers();
            default -> false;
        };
    }

    /** Whether it matters to {@code variable}, or to this code, which of the two runs first. */
    public boolean conflictsOn(Variable variable, Effects other) {
        return (written.contains(variable) && other.needs(variable))
                || (other.written.contains(variable) && needs(variable));
    }

    private boolean needs(Variable variable) {
        return read.contains(variable) || overwritten.contains(variable);
    }

    public Set<Variable> touched() {
        Set<Variable> touched = new LinkedHashSet<>(read);
        touched.addAll(written);
        return touched;
    }

    /** What the node itself reads, leaving its blocks aside. */
    public static List<Variable> reads(Node node) {
        return switch (node.op()) {
            case READ, LENGTH, WHILE -> List.of(node.variable());
            case CALL -> node.subject(RoutineCall.class).reads();
            case KERNEL -> node.subject(KernelCall.class).buffers();
            default -> List.of();
        };
    }

    public static List<Variable> writes(Node node) {
        return switch (node.op()) {
            case WRITE, ADD, ALLOCATE, GROW -> List.of(node.variable());
            case CALL -> node.subject(RoutineCall.class).writes();
            case KERNEL -> {
                KernelCall call = node.subject(KernelCall.class);
                yield call.buffers().subList(0, call.writes());
            }
            default -> List.of();
        };
    }
}
