package org.kemiri.internal.runtime;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Buffer;
import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Context;
import org.kemiri.internal.ir.Failure;
import org.kemiri.internal.ir.KernelCall;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.RoutineCall;
import org.kemiri.internal.ir.StaticMethod;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;

/** Runs a procedure node by node. It defines what the IR means, gives failures their messages, and is the tests' oracle. */
public final class Interpreter extends Linked {
    private final Block procedure;
    private final Frame frame;
    private final Context context;
    private final Map<Object, double[]> scalars = new IdentityHashMap<>();
    private final Map<Node, CallSite> callSites = new IdentityHashMap<>();
    private long operations;

    public Interpreter(Block procedure, Frame frame) {
        this.procedure = procedure;
        this.frame = frame;
        context = frame.context();
    }

    public static Engine engine(Object emitting) {
        return new Engine(emitting) {
            @Override
            public Executable code(Block procedure, UnaryOperator<Block> transform) {
                Block transformed = transform.apply(procedure);
                return frame -> new Interpreter(transformed, frame);
            }
        };
    }

    @Override
    public void run() {
        scalar(Variable.TARGET)[0] = 0;
        run(procedure);
    }

    /** The primitives evaluated so far, and the elements handed to routines. */
    public long operations() {
        return operations;
    }

    private void run(Block block) {
        for (Node node : block.nodes()) {
            if (node.op().hasValue()) {
                scalar(node)[0] = evaluate(node);
            } else {
                execute(node);
            }
        }
    }

    private double evaluate(Node node) {
        return switch (node.op()) {
            case CONSTANT -> node.constant();
            case SHARED -> frame.buffer(node.variable()).get(0);
            case PRIMITIVE -> {
                operations++;
                yield node.primitive().evaluate(node.type(), inputs(node));
            }
            case READ -> read(node);
            case LENGTH -> frame.buffer(node.variable()).length;
            case RANDOM -> node.subject(StaticMethod.class).evaluate(inputs(node), context.rng);
            case KERNEL -> {
                KernelCall call = node.subject(KernelCall.class);
                Object[] arrays = new Object[call.buffers().size()];
                for (int i = 0; i < arrays.length; i++) {
                    Buffer buffer = frame.buffer(call.buffers().get(i));
                    arrays[i] = call.takesBuffers() ? buffer : buffer.type() == Type.INT ? buffer.ints : buffer.reals;
                }
                yield call.method().evaluate(inputs(node), arrays);
            }
            default -> throw new IllegalStateException(node + " has no value");
        };
    }

    private void execute(Node node) {
        switch (node.op()) {
            case WRITE -> write(node, value(node.value()));
            case ADD -> {
                double sum = read(node) + value(node.value());
                write(node, node.type() == Type.INT ? (int) (long) sum : sum);
            }
            case ALLOCATE -> frame.buffer(node.variable()).allocate(integer(node), node.constant());
            case GROW -> frame.buffer(node.variable()).grow(integer(node));
            case FOR -> {
                context.enterLoop(integer(node));
                for (int i = 0, count = integer(node); i < count; i++) {
                    scalar(node.body().index())[0] = i;
                    run(node.body());
                }
            }
            case WHILE -> {
                while (scalar(node.variable())[0] != 0) {
                    context.poll();
                    run(node.body());
                }
            }
            case IF -> run(node.blocks().get(integer(node) != 0 ? 0 : 1));
            case CHECK -> {
                if (integer(node) == 0) {
                    node.blocks().forEach(this::run);
                    throw new Failure(node.subject(Check.class), context.takeMessage()).at("");
                }
            }
            case PRINT -> {
                run(node.body());
                context.printMessage();
            }
            case TEXT -> text(node);
            case CALL -> call(node);
            default -> throw new IllegalStateException(node + " is not a statement");
        }
    }

    private void text(Node node) {
        context.append(node.subject(String.class));
        for (Node input : node.inputs()) {
            if (input.type() == Type.INT) {
                context.append((int) value(input));
            } else {
                context.append(value(input));
            }
        }
    }

    private void call(Node node) {
        RoutineCall call = node.subject(RoutineCall.class);
        CallSite site = callSites.computeIfAbsent(
                node, unused -> frame.callSite(call, node.inputs().size()));
        for (int i = 0; i < site.integers.length; i++) {
            site.integers[i] = (int) value(node.input(i));
        }
        site.run();
        for (Variable operand : call.reads()) {
            operations += frame.buffer(operand).length;
        }
    }

    private double read(Node access) {
        Variable variable = access.variable();
        return variable.isBuffer() ? frame.buffer(variable).get(integer(access)) : scalar(variable)[0];
    }

    private void write(Node access, double value) {
        Variable variable = access.variable();
        if (variable.isBuffer()) {
            frame.buffer(variable).set(integer(access), value);
        } else {
            scalar(variable)[0] = value;
        }
    }

    /** The node's first input. */
    private int integer(Node node) {
        return (int) value(node.input(0));
    }

    private double[] inputs(Node node) {
        List<Node> inputs = node.inputs();
        double[] values = new double[inputs.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = value(inputs.get(i));
        }
        return values;
    }

    private double value(Node node) {
        return node.op() == Op.CONSTANT ? node.constant() : scalar(node)[0];
    }

    private double[] scalar(Object key) {
        return scalars.computeIfAbsent(key, unused -> new double[1]);
    }
}
