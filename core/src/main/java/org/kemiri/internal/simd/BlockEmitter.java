package org.kemiri.internal.simd;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.analysis.LoopDependence;
import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.KernelCall;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.StaticMethod;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.simd.Step.Kind;

/** Emits the work on one block. Each value that outlives a sweep has a buffer; truth values are the reals 0 and 1. */
final class BlockEmitter {
    final Builder builder;

    /** The number of elements in this block. */
    final Node length;

    /** The lanes of fused loops, or 0 for the plain form. */
    final int width;

    final Totals totals = new Totals(this);

    private final Block outside;
    private final Block body;
    private final Schedule schedule;
    private final Scratch scratch;
    private final UnaryOperator<Node> invariants;
    private final Node number;
    private final Node start;
    private final Node longest;
    private final Map<Node, Variable> buffers = new LinkedHashMap<>();
    private final Map<Node, Integer> usesSoFar = new HashMap<>();
    private final Set<Variable> sized = new HashSet<>();

    /** To be made inside the loop over blocks whose index is {@code number}, unless that is a constant. */
    BlockEmitter(
            Builder builder,
            Node loop,
            Schedule schedule,
            Scratch scratch,
            UnaryOperator<Node> invariants,
            Node number,
            int width) {
        this.width = width;
        this.builder = builder;
        this.schedule = schedule;
        this.scratch = scratch;
        this.invariants = invariants;
        this.number = number;
        outside = number.isConstant() ? builder.current() : builder.current().parent();
        body = loop.body();
        Node count = invariants.apply(loop.input(0));
        start = number.times(Kernels.BLOCK);
        length = count.minus(start).min(Kernels.BLOCK);
        longest = count.plus(Kernels.LANES).min(Kernels.BLOCK);
    }

    void emit() {
        List<List<Step>> sweeps = width == 0 ? schedule.sweeps : Fusion.of(schedule.sweeps);
        if (number.isConstant()) {
            viewOnce();
        }
        // Broadcasts are filled once for all blocks, so they take their buffers before any is released.
        for (List<Step> sweep : sweeps) {
            for (Node operand : isFused(sweep) ? List.<Node>of() : sweep.get(0).operands) {
                if (operand.home() != body && !buffers.containsKey(operand)) {
                    List<Variable> buffer = List.of(define(operand));
                    builder.within(
                            outside, () -> kernel(Kernels.named("fill"), 1, buffer, invariant(operand), longest));
                }
            }
        }
        for (List<Step> sweep : sweeps) {
            sweep.forEach(step -> step.operands.forEach(operand -> usesSoFar.merge(operand, 1, Integer::sum)));
            emit(sweep);
            for (Step step : sweep) {
                for (Node operand : step.operands) {
                    if (operand.home() == body && !isUsedLater(operand)) {
                        release(operand);
                    }
                }
            }
        }
        totals.joinLanes();
        for (Step step : schedule.steps) {
            if (step.kind == Kind.REDUCTION) {
                step.action.emit(this);
            }
        }
        new ArrayList<>(buffers.keySet()).forEach(this::release);
    }

    /** The columns of the only block stay the same from one evaluation to the next. A cell starts at 0. */
    private void viewOnce() {
        Variable viewed = Variable.cell("viewed", Type.INT);
        builder.ifThen(builder.get(viewed).eq(0), () -> {
            for (Step step : schedule.steps) {
                if (step.kind == Kind.LOAD && step.node.input(0) == body.index() && firstBlock(step.node) != null) {
                    load(step.node);
                }
            }
            builder.set(viewed, Node.of(1));
        });
    }

    /** Of a read of data that starts at a whole number of blocks, that number. */
    private @Nullable Node firstBlock(Node read) {
        Node index = read.input(0);
        if (read.variable().scope() != Variable.Scope.SHARED) {
            return null;
        } else if (index == body.index()) {
            return Node.of(0);
        }
        Node first = index.is(Basic.ADD) && index.input(1) == body.index() ? index.input(0) : index;
        boolean whole = first.home() != body
                && first.is(Basic.MULTIPLY)
                && first.input(1).isConstant(Kernels.BLOCK);
        return whole ? invariant(first.input(0)) : null;
    }

    private boolean isFused(List<Step> sweep) {
        return width > 0 && sweep.get(0).isFusable();
    }

    private void emit(List<Step> sweep) {
        Step first = sweep.get(0);
        if (isFused(sweep)) {
            new FusedSweep(this, sweep).emit(width);
        } else if (first.kind == Kind.ARITHMETIC || first.kind == Kind.SCALAR) {
            builder.loop(length, position -> element(sweep, position));
        } else if (sweep.size() > 1) {
            totals.threeDots(sweep);
        } else if (first.kind != Kind.REDUCTION) {
            first.action.emit(this);
        } else {
            totals.reduce(first);
        }
    }

    Node invariant(Node value) {
        return invariants.apply(value);
    }

    Variable buffer(Node value) {
        return Objects.requireNonNull(buffers.get(value));
    }

    Node kernel(StaticMethod method, int writes, List<Variable> operands, Node... scalars) {
        return builder.kernel(new KernelCall(method, operands, writes), scalars);
    }

    /** The method takes its output, any scratch arrays, the node's inputs, then {@code scalars} and the length. */
    void elementwise(StaticMethod method, Node node, Node... scalars) {
        List<Variable> operands = new ArrayList<>(List.of(define(node)));
        int written = method.reflect().getParameterCount() - node.inputs().size() - scalars.length - 1;
        while (operands.size() < written) {
            operands.add(take(Type.REAL));
        }
        node.inputs().forEach(input -> operands.add(buffer(input)));
        Node[] arguments = Arrays.copyOf(scalars, scalars.length + 1);
        arguments[scalars.length] = length;
        kernel(method, written, operands, arguments);
        operands.subList(1, written).forEach(scratch::release);
    }

    void load(Node read) {
        Variable source = read.variable();
        Node firstBlock = firstBlock(read);
        if (buffers.containsKey(read)) {
            return;
        } else if (firstBlock != null) {
            Variable view = Variable.buffer("view", read.type(), Variable.Scope.LOCAL);
            buffers.put(read, view);
            kernel(Kernels.named("view"), 1, List.of(view, source), firstBlock.plus(number));
        } else {
            StaticMethod copy = Kernels.named(read.type() == Type.REAL ? "copy" : "copyInts");
            kernel(copy, 1, List.of(define(read), source), Node.of(0), address(read.input(0), start), length);
        }
    }

    void store(Node access) {
        List<Variable> operands = List.of(access.variable(), buffer(access.value()));
        Node first = address(access.input(0), start);
        if (access.op() == Op.ADD) {
            kernel(Kernels.named("addInto"), 1, operands, first, Node.of(width), length);
        } else {
            kernel(Kernels.named("copy"), 1, operands, first, Node.of(0), length);
        }
    }

    void scatter(Node addition) {
        List<Variable> operands = List.of(addition.variable(), buffer(addition.input(0)), buffer(addition.value()));
        kernel(Kernels.named("scatter"), 1, operands, length);
    }

    private void element(List<Step> sweep, Node position) {
        boolean masks = sweep.get(0).kind == Kind.ARITHMETIC;
        Map<Node, Node> values = new HashMap<>();
        for (Step step : sweep) {
            List<Node> inputs = new ArrayList<>(step.node.inputs());
            inputs.replaceAll(input -> values.computeIfAbsent(input, unused -> fetch(input, position, masks)));
            Node node = step.node;
            Node result = node.op() != Op.PRIMITIVE
                    ? builder.copy(node, inputs, UnaryOperator.identity())
                    : masks ? arithmetic(node, inputs) : Node.apply(node.primitive(), inputs);
            values.put(node, result);
        }
        for (Step step : sweep) {
            if (isUsedLater(step.node)) {
                builder.store(define(step.node), position, Objects.requireNonNull(values.get(step.node)));
            }
        }
    }

    /** @param masks whether a test is wanted as a real */
    Node fetch(Node value, Node position, boolean masks) {
        if (value.home() != body) {
            return masks ? invariant(value).toReal() : invariant(value);
        } else if (BlockSteps.isAddress(value, body)) {
            return address(value, start.plus(position));
        }
        Node loaded = builder.load(buffer(value), position);
        return value.isTest() && !masks ? loaded.gt(0) : loaded;
    }

    private static Node arithmetic(Node node, List<Node> inputs) {
        Node first = inputs.get(0);
        return switch ((Basic) node.primitive()) {
            case AND -> first.times(inputs.get(1));
            case OR -> first.plus(inputs.get(1)).minus(first.times(inputs.get(1)));
            case NOT -> first.oneMinus();
            default -> Node.apply(node.primitive(), inputs);
        };
    }

    private Node address(Node value, Node index) {
        return LoopDependence.addressAt(value, body, index, invariants);
    }

    boolean isUsedLater(Node value) {
        return usesSoFar.getOrDefault(value, 0) < schedule.uses(value);
    }

    Variable define(Node value) {
        Variable buffer = take(value.isTest() ? Type.REAL : value.type());
        buffers.put(value, buffer);
        return buffer;
    }

    private Variable take(Type type) {
        Variable buffer = scratch.take(type);
        if (sized.add(buffer)) {
            grow(buffer, longest);
        }
        return buffer;
    }

    void grow(Variable buffer, Node leastLength) {
        builder.within(outside, () -> {
            // The JIT compiler does not inline the call once it has seen buffers grow, as they do in every fit.
            Node needed = width > 0 ? builder.length(buffer).lt(leastLength) : Node.of(1);
            builder.ifThen(needed, () -> builder.grow(buffer, leastLength));
            return buffer;
        });
    }

    private void release(Node value) {
        Variable buffer = buffers.remove(value);
        if (buffer != null && sized.contains(buffer)) {
            scratch.release(buffer);
        }
    }
}
