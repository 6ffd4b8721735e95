package org.kemiri.internal.codegen;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Failure;
import org.kemiri.internal.ir.KernelCall;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.StaticMethod;
import org.kemiri.internal.ir.Variable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.InstructionAdapter;

/** Emits the body of one method. */
final class MethodEmitter {
    private static final Type FAILURE = Type.getType(Failure.class);

    private final Method method;
    private final Partition partition;
    private final Fields fields;
    private final InstructionAdapter code;
    private final Locals locals;
    private final PrimitiveEmitter primitives;

    MethodEmitter(Method method, Partition partition, Fields fields, InstructionAdapter code) {
        this.method = method;
        this.partition = partition;
        this.fields = fields;
        this.code = code;
        locals = new Locals(method, partition, fields, code);
        primitives = new PrimitiveEmitter(code, locals);
    }

    void emit(Block procedure) {
        locals.enter();
        if (method == partition.methods.get(0)) {
            block(procedure);
        } else {
            method.statements.forEach(this::node);
        }
        locals.leave();
    }

    private void block(Block block) {
        List<Method> parts = partition.outlined(block);
        if (parts != null) {
            parts.forEach(this::call);
        } else {
            block.nodes().forEach(this::node);
        }
    }

    private void call(Method callee) {
        code.visitVarInsn(Opcodes.ALOAD, 0);
        code.invokevirtual(Fields.OWNER, callee.name, "()V", false);
    }

    private void node(Node node) {
        if (partition.owner(node) != method) {
            call(partition.owner(node));
        } else if (!node.op().hasValue()) {
            statement(node);
        } else if (!node.isConstant()) {
            value(node);
            locals.define(node);
            locals.publish(node);
        }
    }

    private void value(Node node) {
        switch (node.op()) {
            case PRIMITIVE -> primitives.emit(node);
            case SHARED -> {
                locals.pushArray(node.variable());
                code.iconst(0);
                code.aload(Fields.scalar(node.type()));
            }
            case READ -> read(node);
            case LENGTH -> {
                fields.get(code, node.variable());
                code.getfield(Fields.BUFFER.getInternalName(), "length", "I");
            }
            case RANDOM -> {
                fields.get(code, Fields.CONTEXT);
                code.getfield(Fields.CONTEXT.getInternalName(), "rng", "Ljava/util/random/RandomGenerator;");
                node.inputs().forEach(locals::push);
                primitives.invoke(node.subject(StaticMethod.class));
            }
            case KERNEL -> kernel(node, node.subject(KernelCall.class));
            default -> throw new IllegalStateException("no code for " + node);
        }
    }

    private void kernel(Node node, KernelCall call) {
        for (Variable buffer : call.buffers()) {
            if (call.takesBuffers()) {
                fields.get(code, buffer);
            } else {
                locals.pushArray(buffer);
            }
        }
        node.inputs().forEach(locals::push);
        primitives.invoke(call.method());
        if (call.method().reflect().getReturnType() == void.class) {
            code.dconst(0);
        }
    }

    private void statement(Node node) {
        switch (node.op()) {
            case WRITE -> write(node, () -> locals.push(node.value()));
            case ADD ->
                write(node, () -> {
                    read(node);
                    locals.push(node.value());
                    code.add(Fields.scalar(node.type()));
                });
            case ALLOCATE -> {
                fields.get(code, node.variable());
                locals.push(node.input(0));
                code.dconst(node.constant());
                code.invokevirtual(Fields.BUFFER.getInternalName(), "allocate", "(ID)V", false);
            }
            case GROW -> {
                fields.get(code, node.variable());
                locals.push(node.input(0));
                code.invokevirtual(Fields.BUFFER.getInternalName(), "grow", "(I)V", false);
            }
            case FOR -> {
                if (node.constant() > 0) {
                    new VectorLoopEmitter(code, locals, node).emit();
                } else {
                    countedLoop(node);
                }
            }
            case WHILE ->
                loop(Opcodes.IFEQ, () -> locals.pushCell(node.variable()), () -> {
                    onContext("poll", "()V", () -> {});
                    block(node.body());
                });
            case IF -> {
                locals.push(node.input(0));
                primitives.choose(
                        Opcodes.IFEQ,
                        () -> block(node.body()),
                        () -> block(node.blocks().get(1)));
            }
            case CHECK -> check(node);
            case PRINT -> {
                block(node.body());
                onContext("printMessage", "()V", () -> {});
            }
            case TEXT -> text(node);
            case CALL -> routine(node);
            default -> throw new IllegalStateException("no code for " + node);
        }
    }

    private void read(Node access) {
        if (access.variable().isBuffer()) {
            locals.pushArray(access.variable());
            locals.push(access.input(0));
            code.aload(Fields.scalar(access.type()));
        } else {
            locals.pushCell(access.variable());
        }
    }

    private void write(Node access, Runnable pushValue) {
        if (access.variable().isBuffer()) {
            locals.pushArray(access.variable());
            locals.push(access.input(0));
            pushValue.run();
            code.astore(Fields.scalar(access.type()));
        } else {
            locals.setCell(access.variable(), pushValue);
        }
    }

    private void countedLoop(Node node) {
        Node index = node.body().index();
        Node count = node.input(0);
        locals.push(count);
        locals.define(count);
        if (node.home().loopDepth() > 0) {
            onContext("enterLoop", "(I)V", () -> locals.push(count));
        }
        code.iconst(0);
        int slot = locals.define(index);
        Node remaining = remaining(node);
        if (remaining != null) {
            countDown(node, slot, remaining);
            return;
        }
        Runnable compare = () -> {
            locals.push(index);
            locals.push(count);
        };
        loop(Opcodes.IF_ICMPGE, compare, () -> {
            locals.publish(index);
            block(node.body());
            code.iinc(slot, 1);
        });
    }

    /** The body's {@code n - index}, where n is the count up to a constant. A reverse sweep makes its indices from that. */
    private @Nullable Node remaining(Node loop) {
        Block body = loop.body();
        if (partition.outlined(body) != null) {
            return null;
        }
        Node count = loop.input(0);
        Node start = count.is(Basic.ADD) && count.input(1).isConstant() ? count.input(0) : count;
        for (Node node : body.nodes()) {
            if (node.is(Basic.SUBTRACT) && node.input(0) == start && node.input(1) == body.index()) {
                return partition.owner(node) == method ? node : null;
            }
        }
        return null;
    }

    /** C2 hoists the checks of bounds only for indices that grow with the variable that ends the loop. */
    private void countDown(Node loop, int indexSlot, Node remaining) {
        locals.push(remaining.input(0));
        locals.push(loop.input(0));
        code.sub(Type.INT_TYPE);
        int end = locals.store(Type.INT_TYPE);
        locals.push(remaining.input(0));
        int slot = locals.define(remaining);
        Runnable compare = () -> {
            locals.push(remaining);
            code.load(end, Type.INT_TYPE);
        };
        loop(Opcodes.IF_ICMPLE, compare, () -> {
            locals.publish(loop.body().index());
            locals.publish(remaining);
            loop.body().nodes().stream().filter(node -> node != remaining).forEach(this::node);
            code.iinc(indexSlot, 1);
            code.iinc(slot, -1);
        });
    }

    private void loop(int exitJump, Runnable pushCondition, Runnable body) {
        Label top = new Label();
        Label end = new Label();
        code.mark(top);
        pushCondition.run();
        code.visitJumpInsn(exitJump, end);
        body.run();
        code.goTo(top);
        code.mark(end);
    }

    private void check(Node node) {
        Label passed = new Label();
        locals.push(node.input(0));
        code.ifne(passed);
        code.getstatic(FAILURE.getInternalName(), node.subject(Check.class).name(), FAILURE.getDescriptor());
        code.athrow();
        code.mark(passed);
    }

    private void text(Node node) {
        String text = node.subject(String.class);
        // A constant holds at most 65,535 bytes, and a character takes up to three.
        for (int from = 0, most = 20_000; from < text.length(); from += most) {
            String part = text.substring(from, Math.min(from + most, text.length()));
            onContext("append", "(Ljava/lang/String;)V", () -> code.aconst(part));
        }
        for (Node input : node.inputs()) {
            onContext("append", "(" + Fields.scalar(input.type()) + ")V", () -> locals.push(input));
        }
    }

    private void onContext(String name, String descriptor, Runnable pushArguments) {
        fields.get(code, Fields.CONTEXT);
        pushArguments.run();
        code.invokevirtual(Fields.CONTEXT.getInternalName(), name, descriptor, false);
    }

    private void routine(Node call) {
        for (int i = 0; i < call.inputs().size(); i++) {
            fields.get(code, call);
            code.getfield(Fields.CALL_SITE.getInternalName(), "integers", "[I");
            code.iconst(i);
            locals.push(call.input(i));
            code.astore(Type.INT_TYPE);
        }
        fields.get(code, call);
        code.invokevirtual(Fields.CALL_SITE.getInternalName(), "run", "()V", false);
    }
}
