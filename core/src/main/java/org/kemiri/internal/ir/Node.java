package org.kemiri.internal.ir;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A scalar value or a statement. Nodes are immutable and compared by identity.
 *
 * <p>Arithmetic needs no builder: it gives a <em>floating</em> node, of which a {@link Builder} places a copy in a block
 * when a statement first uses it. A floating node made only of constants and shared values may be used in any procedure;
 * any other node only while the blocks of its operands are open. An integer that meets a real is promoted.
 */
public final class Node extends Arithmetic {
    private final Op op;
    private final Type type;
    private final List<Node> inputs;
    private final @Nullable Object subject;
    private final double constant;
    private final List<Block> blocks;
    private final @Nullable Block home;
    private final boolean portable;

    Node(
            Op op,
            Type type,
            List<Node> inputs,
            @Nullable Object subject,
            double constant,
            List<Block> blocks,
            @Nullable Block home) {
        this.op = op;
        this.type = type;
        this.inputs = List.copyOf(inputs);
        this.subject = subject;
        this.constant = constant;
        this.blocks = blocks;
        this.home = home;
        boolean free = home == null;
        for (Node input : inputs) {
            free &= input.portable;
        }
        portable = free;
    }

    public static Node of(int value) {
        return constant(Type.INT, value);
    }

    public static Node of(double value) {
        return constant(Type.REAL, value);
    }

    public static Node constant(Type type, double value) {
        return new Node(Op.CONSTANT, type, List.of(), null, type == Type.INT ? (int) value : value, List.of(), null);
    }

    /** The only element of a shared buffer. */
    public static Node shared(Variable variable) {
        return new Node(Op.SHARED, variable.type(), List.of(), variable, 0, List.of(), null);
    }

    public static Node apply(Primitive primitive, Node... arguments) {
        return apply(primitive, List.of(arguments));
    }

    public static Node apply(Primitive primitive, List<Node> arguments) {
        return Folding.apply(primitive, arguments);
    }

    /** Evaluates both sides. The side not taken may be NaN or infinite: it reaches neither value nor gradient. */
    public static Node select(Node condition, Node ifTrue, Node ifFalse) {
        return apply(Basic.SELECT, condition.isTrue(), ifTrue, ifFalse);
    }

    @Override
    Node self() {
        return this;
    }

    public Op op() {
        return op;
    }

    public Type type() {
        return type;
    }

    public List<Node> inputs() {
        return inputs;
    }

    public Node input(int position) {
        return inputs.get(position);
    }

    /** The last input: what a write or an addition stores. */
    public Node value() {
        return inputs.get(inputs.size() - 1);
    }

    /** The element that an access touches, or null for a cell. */
    public @Nullable Node index() {
        return variable().isBuffer() ? inputs.get(0) : null;
    }

    public boolean isConstant() {
        return op == Op.CONSTANT;
    }

    public boolean isConstant(double value) {
        return op == Op.CONSTANT && constant == value;
    }

    /** A constant's value, what an allocation fills its buffer with, or a vector loop's width. */
    public double constant() {
        return constant;
    }

    public boolean is(Primitive primitive) {
        return subject == primitive;
    }

    /** Whether it is made only of constants and shared values. */
    public boolean isPortable() {
        return portable;
    }

    /** What the operation is about: a {@link Variable}, {@link Primitive}, {@link RoutineCall}, {@link Check} and so on. */
    public <T> T subject(Class<T> kind) {
        return kind.cast(Objects.requireNonNull(subject));
    }

    @Nullable
    Object subject() {
        return subject;
    }

    public boolean hasVariable() {
        return subject instanceof Variable;
    }

    public Variable variable() {
        return subject(Variable.class);
    }

    public Primitive primitive() {
        return subject(Primitive.class);
    }

    public List<Block> blocks() {
        return blocks;
    }

    public Block body() {
        return blocks.get(0);
    }

    public boolean isPlaced() {
        return home != null;
    }

    /** The block that holds this placed node. Constants and shared values lie in the outermost one. */
    public Block home() {
        return Objects.requireNonNull(home, "a floating node has no block");
    }

    @Override
    public String toString() {
        return isConstant() ? Printer.number(type, constant) : subject == null ? op.name() : op + " " + subject;
    }
}
