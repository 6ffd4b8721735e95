package org.kemiri.internal.codegen;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.InstructionAdapter;

/** The Vector API's names and signatures. Operands are on the stack, but for those that a {@code Runnable} pushes. */
final class VectorCalls {
    private static final String PACKAGE = "jdk/incubator/vector/";
    private static final String OWNER = PACKAGE + "DoubleVector";
    private static final String REALS = "L" + OWNER + ";";
    private static final String ANY = "L" + PACKAGE + "Vector;";
    private static final String MASK = "L" + PACKAGE + "VectorMask;";
    private static final String SPECIES = "L" + PACKAGE + "VectorSpecies;";
    private static final String OPERATORS = PACKAGE + "VectorOperators";
    private static final String COMPARISON = "L" + OPERATORS + "$Comparison;";

    /** The type of a local variable that holds a vector or a mask. */
    static final Type VECTOR = InstructionAdapter.OBJECT_TYPE;

    private final InstructionAdapter code;
    private final int width;

    VectorCalls(InstructionAdapter code, int width) {
        this.code = code;
        this.width = width;
    }

    void zero() {
        make("zero", "", () -> {});
    }

    void broadcast(Runnable pushReal) {
        make("broadcast", "D", pushReal);
    }

    void load(Runnable pushArrayAndIndex) {
        make("fromArray", "[DI", pushArrayAndIndex);
    }

    private void make(String method, String parameters, Runnable pushArguments) {
        exactly(() -> {
            pushSpecies();
            pushArguments.run();
            code.invokestatic(OWNER, method, "(" + SPECIES + parameters + ")" + REALS, false);
        });
    }

    /**
     * Casts a vector to its own class, which is not public. Otherwise C2 must learn the class from the profiles of the
     * API's methods, and boxes every vector for good if other code had those optimised before they were profiled.
     */
    void exactly(Runnable pushVector) {
        pushSpecies();
        code.invokeinterface(PACKAGE + "VectorSpecies", "vectorType", "()Ljava/lang/Class;");
        pushVector.run();
        code.invokevirtual("java/lang/Class", "cast", "(Ljava/lang/Object;)Ljava/lang/Object;", false);
        code.visitTypeInsn(Opcodes.CHECKCAST, OWNER);
    }

    private void pushSpecies() {
        code.getstatic(OWNER, "SPECIES_" + Double.SIZE * width, SPECIES);
    }

    /** Takes a vector, an array and an index. */
    void store() {
        code.invokevirtual(OWNER, "intoArray", "([DI)V", false);
    }

    /**
     * Not by {@code add} and its like, whose inner call has one profile for the whole JVM. Late in a long loop C2 relies on
     * the profile, and that one is empty if other code had the method optimised first.
     */
    void arithmetic(String operator, @Nullable Runnable pushSecond) {
        String kind = pushSecond == null
                ? "Unary"
                : operator.equals("SUB") || operator.equals("DIV") ? "Binary" : "Associative";
        code.getstatic(OPERATORS, operator, "L" + OPERATORS + "$" + kind + ";");
        if (pushSecond != null) {
            pushSecond.run();
        }
        String parameters = pushSecond == null ? "$Unary;" : "$Binary;" + ANY;
        code.invokevirtual(OWNER, "lanewise", "(L" + OPERATORS + parameters + ")" + REALS, false);
    }

    void compare(String operator, Runnable pushSecond) {
        code.getstatic(OPERATORS, operator, COMPARISON);
        pushSecond.run();
        code.invokevirtual(OWNER, "compare", "(" + COMPARISON + ANY + ")" + MASK, false);
    }

    void logic(String method, int operands) {
        code.invokevirtual(PACKAGE + "VectorMask", method, "(" + MASK.repeat(operands - 1) + ")" + MASK, false);
    }

    /** Takes the vector for the unset lanes, the one for the set lanes, and a mask. */
    void blend() {
        code.invokevirtual(OWNER, "blend", "(" + ANY + MASK + ")" + REALS, false);
    }
}
