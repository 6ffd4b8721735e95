package org.kemiri.internal.codegen;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.InstructionAdapter;

/**
 * Emits a {@link Builder#vectorLoop} as Vector API calls. A test is a mask, and any other value a vector of reals. A
 * processor with fewer than eight lanes runs a loop that has accumulators once for each part of the eight.
 */
final class VectorLoopEmitter {
    private static final int LANES = 8;

    /** Changes no block's end, but shows C2 that the index cannot overflow. Only then does it hoist the checks of bounds. */
    private static final int END_MASK = 0xffff;

    private final InstructionAdapter code;
    private final Locals locals;
    private final VectorCalls calls;
    private final Node loop;
    private final Block body;
    private final int width;
    private final Map<Node, Integer> slots = new HashMap<>();

    /** By the write of each accumulator, the slot of its value before the latest pass. */
    private final Map<Node, Integer> earlier = new LinkedHashMap<>();

    /** By their constant indices, the slots of the accumulators. */
    private final Map<Node, Integer> accumulators = new HashMap<>();

    VectorLoopEmitter(InstructionAdapter code, Locals locals, Node loop) {
        this.code = code;
        this.locals = locals;
        this.loop = loop;
        body = loop.body();
        width = (int) loop.constant();
        calls = new VectorCalls(code, width);
    }

    void emit() {
        broadcastInvariants();
        checkArrays();
        code.iconst(0);
        int firstLane = locals.store(Type.INT_TYPE);
        Label part = new Label();
        code.mark(part);
        startAccumulators();
        int index = passes(firstLane);
        storeAccumulators(firstLane, index);
        if (width < stride()) {
            code.iinc(firstLane, width);
            code.load(firstLane, Type.INT_TYPE);
            code.iconst(LANES);
            code.ificmplt(part);
        }
    }

    private int stride() {
        return accumulators.isEmpty() ? width : LANES;
    }

    /** C2 would take the checks for null out of the loop one at a time, and runs out of rounds after a few arrays. */
    private void checkArrays() {
        for (Node node : body.nodes()) {
            if (node.hasVariable() && !node.input(0).isConstant()) {
                locals.pushArray(node.variable());
                code.arraylength();
                code.pop();
            }
        }
    }

    private void broadcastInvariants() {
        for (Node node : body.nodes()) {
            for (Node input : node.inputs()) {
                boolean address = node.op() != Op.PRIMITIVE && input == node.index();
                if (input.home() != body && !address && !slots.containsKey(input)) {
                    calls.broadcast(() -> {
                        locals.push(input);
                        code.cast(Fields.scalar(input.type()), Type.DOUBLE_TYPE);
                    });
                    slots.put(input, locals.store(VectorCalls.VECTOR));
                }
            }
        }
    }

    private void startAccumulators() {
        for (Node node : body.nodes()) {
            if (node.op() == Op.WRITE && node.input(0).isConstant()) {
                calls.zero();
                code.dup();
                accumulators.put(node.input(0), locals.store(VectorCalls.VECTOR));
                earlier.put(node, locals.store(VectorCalls.VECTOR));
            }
        }
    }

    /** Runs at least once, and into the padding. Returns the slot of the index. */
    private int passes(int firstLane) {
        locals.push(loop.input(0));
        code.load(firstLane, Type.INT_TYPE);
        code.add(Type.INT_TYPE);
        code.iconst(END_MASK);
        code.and(Type.INT_TYPE);
        int end = locals.store(Type.INT_TYPE);
        code.load(firstLane, Type.INT_TYPE);
        int index = locals.define(body.index());
        Label top = new Label();
        code.mark(top);
        for (Node node : body.nodes()) {
            if (node.op() == Op.WRITE) {
                write(node);
            } else {
                value(node);
                slots.put(node, locals.store(VectorCalls.VECTOR));
            }
        }
        code.iinc(index, stride());
        code.load(index, Type.INT_TYPE);
        code.load(end, Type.INT_TYPE);
        code.ificmplt(top);
        return index;
    }

    /** A lane whose last pass lay in the padding takes the value that it had before, so no pass needs a mask. */
    private void storeAccumulators(int firstLane, int index) {
        if (earlier.isEmpty()) {
            return;
        }
        calls.load(() -> {
            code.getstatic(Bytecode.SUPERCLASS, "LANE_NUMBERS", "[D");
            code.iconst(0);
        });
        calls.compare(
                "GE",
                () -> calls.broadcast(() -> {
                    locals.push(loop.input(0));
                    code.load(index, Type.INT_TYPE);
                    code.sub(Type.INT_TYPE);
                    code.iconst(LANES);
                    code.add(Type.INT_TYPE);
                    code.cast(Type.INT_TYPE, Type.DOUBLE_TYPE);
                }));
        int padding = locals.store(VectorCalls.VECTOR);
        earlier.forEach((write, before) -> {
            calls.exactly(() -> {
                calls.exactly(() -> code.load(accumulator(write), VectorCalls.VECTOR));
                code.load(before, VectorCalls.VECTOR);
                code.load(padding, VectorCalls.VECTOR);
                calls.blend();
            });
            pushElement(write);
            code.load(firstLane, Type.INT_TYPE);
            code.add(Type.INT_TYPE);
            calls.store();
        });
    }

    private int accumulator(Node access) {
        return Objects.requireNonNull(accumulators.get(access.input(0)));
    }

    private void pushElement(Node access) {
        locals.pushArray(access.variable());
        locals.push(access.input(0));
    }

    private void write(Node write) {
        calls.exactly(() -> pushReals(write.value()));
        Integer before = earlier.get(write);
        if (before == null) {
            pushElement(write);
            calls.store();
        } else {
            code.load(accumulator(write), VectorCalls.VECTOR);
            code.store(before, VectorCalls.VECTOR);
            code.store(accumulator(write), VectorCalls.VECTOR);
        }
    }

    private void value(Node node) {
        if (node.op() == Op.PRIMITIVE) {
            primitive(node);
        } else if (node.input(0).isConstant()) {
            calls.exactly(() -> code.load(accumulator(node), VectorCalls.VECTOR));
        } else {
            calls.load(() -> pushElement(node));
        }
    }

    private void primitive(Node node) {
        switch ((Basic) node.primitive()) {
            case ADD -> arithmetic("ADD", node);
            case SUBTRACT -> arithmetic("SUB", node);
            case MULTIPLY -> arithmetic("MUL", node);
            case DIVIDE -> arithmetic("DIV", node);
            case MIN -> arithmetic("MIN", node);
            case MAX -> arithmetic("MAX", node);
            case NEGATE -> arithmetic("NEG", node);
            case ABS -> arithmetic("ABS", node);
            case SQRT -> arithmetic("SQRT", node);
            case TO_REAL -> pushReals(node.input(0));
            case LESS -> comparison("LT", node);
            case LESS_OR_EQUAL -> comparison("LE", node);
            case EQUAL -> comparison("EQ", node);
            case AND -> logic("and", node);
            case OR -> logic("or", node);
            case NOT -> logic("not", node);
            case SELECT -> {
                pushReals(node.input(2));
                pushReals(node.input(1));
                pushMask(node.input(0));
                calls.blend();
            }
            default -> throw new IllegalStateException("no vector code for " + node);
        }
    }

    private void arithmetic(String operator, Node node) {
        pushReals(node.input(0));
        calls.arithmetic(operator, node.inputs().size() == 1 ? null : () -> pushReals(node.input(1)));
    }

    private void comparison(String operator, Node node) {
        pushReals(node.input(0));
        calls.compare(operator, () -> pushReals(node.input(1)));
    }

    private void logic(String method, Node node) {
        node.inputs().forEach(this::pushMask);
        calls.logic(method, node.inputs().size());
    }

    private boolean isMask(Node value) {
        return value.isTest() && value.home() == body;
    }

    private void pushReals(Node value) {
        if (isMask(value)) {
            calls.zero();
            calls.broadcast(() -> code.dconst(1));
            push(value);
            calls.blend();
        } else {
            push(value);
        }
    }

    private void pushMask(Node value) {
        push(value);
        if (!isMask(value)) {
            calls.compare("GT", calls::zero);
        }
    }

    private void push(Node value) {
        code.load(Objects.requireNonNull(slots.get(value)), VectorCalls.VECTOR);
    }
}
