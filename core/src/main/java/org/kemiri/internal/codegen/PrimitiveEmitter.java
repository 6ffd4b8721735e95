package org.kemiri.internal.codegen;

import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.StaticMethod;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.InstructionAdapter;

/** Leaves a primitive's value on the stack. */
final class PrimitiveEmitter {
    private final InstructionAdapter code;
    private final Locals locals;

    PrimitiveEmitter(InstructionAdapter code, Locals locals) {
        this.code = code;
        this.locals = locals;
    }

    void emit(Node node) {
        if (node.is(Basic.SELECT)) {
            locals.push(node.input(0));
            choose(Opcodes.IFEQ, () -> locals.push(node.input(1)), () -> locals.push(node.input(2)));
            return;
        }
        node.inputs().forEach(locals::push);
        StaticMethod method = node.primitive().method();
        if (method != null) {
            invoke(method);
            return;
        }
        Type type = Fields.scalar(node.input(0).type());
        String symbol = type.getDescriptor();
        switch ((Basic) node.primitive()) {
            case ADD -> code.add(type);
            case SUBTRACT -> code.sub(type);
            case MULTIPLY -> code.mul(type);
            case DIVIDE -> code.div(type);
            case NEGATE -> code.neg(type);
            case ABS -> code.invokestatic("java/lang/Math", "abs", "(" + symbol + ")" + symbol, false);
            case MIN -> code.invokestatic("java/lang/Math", "min", "(" + symbol + symbol + ")" + symbol, false);
            case MAX -> code.invokestatic("java/lang/Math", "max", "(" + symbol + symbol + ")" + symbol, false);
            case TO_REAL, TO_INT -> code.cast(type, Fields.scalar(node.type()));
            case LESS -> compare(type, Opcodes.IFGE, Opcodes.IF_ICMPGE);
            case LESS_OR_EQUAL -> compare(type, Opcodes.IFGT, Opcodes.IF_ICMPGT);
            case EQUAL -> compare(type, Opcodes.IFNE, Opcodes.IF_ICMPNE);
            case AND -> code.and(type);
            case OR -> code.or(type);
            case NOT -> {
                code.iconst(1);
                code.xor(type);
            }
            case DETACH, RARELY -> {}
            default -> throw new IllegalStateException("no code for " + node);
        }
    }

    void invoke(StaticMethod method) {
        Class<?> owner = method.reflect().getDeclaringClass();
        code.invokestatic(
                Type.getInternalName(owner),
                method.name(),
                Type.getMethodDescriptor(method.reflect()),
                owner.isInterface());
    }

    /** The jumps are those taken when the comparison is false. {@code cmpg} makes it false for NaN. */
    private void compare(Type type, int afterReals, int onInts) {
        boolean reals = type.equals(Type.DOUBLE_TYPE);
        if (reals) {
            code.cmpg(type);
        }
        choose(reals ? afterReals : onInts, () -> code.iconst(1), () -> code.iconst(0));
    }

    /** Runs {@code second} if the jump is taken, else {@code first}. */
    void choose(int jump, Runnable first, Runnable second) {
        Label otherwise = new Label();
        Label end = new Label();
        code.visitJumpInsn(jump, otherwise);
        first.run();
        code.goTo(end);
        code.mark(otherwise);
        second.run();
        code.mark(end);
    }
}
