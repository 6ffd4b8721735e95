package org.kemiri.internal.simd;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.kemiri.internal.analysis.LoopDependence;
import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.KernelCall;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Type;

/** A loop that is one kernel on slices of buffers: a copy, a dot product or a scaled sum. It needs no block buffers. */
final class SliceLoops {
    private final Builder builder;
    private final UnaryOperator<Node> invariants;
    private final Block body;
    private final Node count;

    private SliceLoops(Builder builder, Node loop, UnaryOperator<Node> invariants) {
        this.builder = builder;
        this.invariants = invariants;
        body = loop.body();
        count = invariants.apply(loop.input(0));
    }

    /** Emits the kernel for a parallel loop, if there is one. */
    static boolean emit(Builder builder, Node loop, UnaryOperator<Node> invariants, int width) {
        List<Node> statements = new ArrayList<>(loop.body().nodes());
        statements.removeIf(node -> node.op().hasValue());
        return statements.size() == 1
                && new SliceLoops(builder, loop, invariants).emit(statements.get(0), Node.of(width));
    }

    private boolean emit(Node statement, Node width) {
        if (statement.op() == Op.CHECK || statement.type() != Type.REAL) {
            return false;
        }
        Node value = statement.value();
        boolean product = value.home() == body && value.is(Basic.MULTIPLY);
        if (statement.op() == Op.WRITE && isSlice(statement) && isRead(value)) {
            call("copySlice", 1, List.of(statement, value));
            return true;
        } else if (statement.op() != Op.ADD) {
            return false;
        } else if (statement.index() == null && product && isRead(value.input(0)) && isRead(value.input(1))) {
            builder.add(statement.variable(), call("dotOfSlices", 0, value.inputs(), width));
            return true;
        }
        int varying = product && value.input(0).home() != body ? 1 : 0;
        Node read = product ? value.input(varying) : value;
        if (!isSlice(statement)
                || !isRead(read)
                || read.variable() == statement.variable()
                || (product && value.input(1 - varying).home() == body)) {
            return false;
        }
        Node factor = product ? invariants.apply(value.input(1 - varying)) : Node.of(1.0);
        call("addScaledSlice", 1, List.of(statement, read), factor, width);
        return true;
    }

    private boolean isRead(Node value) {
        return value.home() == body && value.op() == Op.READ && isSlice(value);
    }

    private boolean isSlice(Node access) {
        Node index = access.index();
        Node stride = index == null ? null : LoopDependence.stride(index, body);
        return stride != null && stride.isConstant(1);
    }

    /** The kernel takes the arrays, where each slice starts, the count, and then {@code others}. */
    private Node call(String kernel, int writes, List<Node> accesses, Node... others) {
        List<Node> scalars = new ArrayList<>();
        accesses.forEach(
                access -> scalars.add(LoopDependence.addressAt(access.input(0), body, Node.of(0), invariants)));
        scalars.add(count);
        scalars.addAll(List.of(others));
        KernelCall call = new KernelCall(
                Kernels.named(kernel), accesses.stream().map(Node::variable).toList(), writes);
        return builder.kernel(call, scalars.toArray(new Node[0]));
    }
}
