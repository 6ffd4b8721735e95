package org.kemiri.internal.ir;

import java.util.function.Consumer;

/**
 * A procedure that is called at run time, not inlined: a recursive function, or one that a solver calls. Its body reads
 * the two argument buffers and shared variables, and allocates and fills the result buffers that it uses. The body is
 * emitted on first use, so it may call the function itself. It cannot reach its caller's variables or target.
 */
public final class Function {
    public static final Variable INT_ARGUMENTS = Variable.buffer("intArguments", Type.INT, Variable.Scope.PORT);
    public static final Variable ARGUMENTS = Variable.buffer("arguments", Type.REAL, Variable.Scope.PORT);
    public static final Variable INT_RESULTS = Variable.buffer("intResults", Type.INT, Variable.Scope.PORT);
    public static final Variable RESULTS = Variable.buffer("results", Type.REAL, Variable.Scope.PORT);

    /** The further operands of a {@link Derived} procedure. */
    public static final Variable INPUT = Variable.buffer("input", Type.REAL, Variable.Scope.PORT);

    public static final Variable OUTPUT = Variable.buffer("output", Type.REAL, Variable.Scope.PORT);

    /** A procedure made from the function's body. It sees its instance's arguments, and prints nothing. */
    public interface Derived {
        void run(double[] input, double[] output);
    }

    /** Makes a procedure that differentiates a function's body. */
    public interface Derivation {
        /** @param careful whether to use the careful chain rule */
        Block apply(Block function, boolean careful);

        /** Whether an output holds finite values of the function, with derivatives that are not finite. */
        boolean needsCare(double[] output);
    }

    /** One thread's copy of the function. Its caller sizes and fills the arguments, which no call changes. */
    public interface Instance {
        Buffer intArguments();

        Buffer arguments();

        Buffer intResults();

        Buffer results();

        void call();

        /**
         * Calls the function without printing, then multiplies its Jacobian from the left by {@code resultAdjoints}.
         * If that is not finite, it tries again with the careful chain rule.
         *
         * @return an adjoint for each of {@code arguments()}, valid until the next call
         */
        double[] pullBack(double[] resultAdjoints);

        /**
         * {@link #pullBack} as a step of the caller's own backward sweep. It leaves any second try to the caller: one at each
         * level of a recursion would take exponential time.
         */
        double[] passBack(double[] resultAdjoints);

        /** Equal derivations share their code. */
        Derived derive(Derivation derivation);
    }

    private final String name;
    private final Consumer<Builder> body;

    public Function(String name, Consumer<Builder> body) {
        this.name = name;
        this.body = body;
    }

    public String name() {
        return name;
    }

    public Block emit() {
        return Builder.procedure(body);
    }
}
