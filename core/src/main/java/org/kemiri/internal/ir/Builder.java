package org.kemiri.internal.ir;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Emits one procedure, statement by statement. Nothing here checks an index: front ends do, with {@link #insist}.
 * Message templates take a {@link Node}, or anything else as text, at each {@code {}}.
 */
public final class Builder {
    private final Block root = new Block(null, null);
    private final Placement placement = new Placement(root);
    private Block current = root;
    private String where = "";
    private @Nullable Runnable subject;

    public static Block procedure(Consumer<Builder> body) {
        Builder builder = new Builder();
        body.accept(builder);
        return builder.finish();
    }

    public Block finish() {
        root.close();
        return root;
    }

    /** The block that statements now go to. */
    public Block current() {
        return current;
    }

    /** The placed copy of a value. Equal pure expressions give the same node. */
    public Node place(Node value) {
        return placement.place(value, current, where);
    }

    // Cells

    public Variable cell(String name, Node initial) {
        Variable cell = Variable.cell(name, initial.type());
        set(cell, initial);
        return cell;
    }

    /** The cell's value now: later writes do not change the node. */
    public Node get(Variable cell) {
        return access(Op.READ, cell, null, null);
    }

    public void set(Variable cell, Node value) {
        access(Op.WRITE, cell, null, value);
    }

    /** Prefer this to a read and a write: only sums made with it vectorise. */
    public void add(Variable cell, Node value) {
        access(Op.ADD, cell, null, value);
    }

    // Buffers, indexed from 0

    public Variable buffer(String name, Type type, Node length, double fill) {
        Variable buffer = Variable.buffer(name, type, Variable.Scope.LOCAL);
        allocate(buffer, length, fill);
        return buffer;
    }

    public void allocate(Variable buffer, Node length, double fill) {
        emit(Op.ALLOCATE, buffer.type(), List.of(length.as(Type.INT)), buffer, fill, List.of());
    }

    public void grow(Variable buffer, Node leastLength) {
        emit(Op.GROW, buffer.type(), List.of(leastLength), buffer, 0, List.of());
    }

    public Node length(Variable buffer) {
        return emit(Op.LENGTH, Type.INT, List.of(), buffer, 0, List.of());
    }

    public Node load(Variable buffer, Node index) {
        return access(Op.READ, buffer, index, null);
    }

    public void store(Variable buffer, Node index, Node value) {
        access(Op.WRITE, buffer, index, value);
    }

    public void addAt(Variable buffer, Node index, Node value) {
        access(Op.ADD, buffer, index, value);
    }

    /** A read, write or addition, of a cell (with no index) or of an element. */
    public Node access(Op op, Variable variable, @Nullable Node index, @Nullable Node value) {
        if (variable.isBuffer() == (index == null)) {
            throw new IllegalArgumentException(variable + (index == null ? " is a buffer" : " is a cell"));
        }
        List<Node> inputs = new ArrayList<>(2);
        if (index != null) {
            inputs.add(index.as(Type.INT));
        }
        if (value != null) {
            inputs.add(value.as(variable.type()));
        }
        return emit(op, variable.type(), inputs, variable, 0, List.of());
    }

    /** While binding, outside every loop and branch: makes a value usable in the model's other procedures. */
    public Node share(String name, Node value) {
        if (value.isPortable()) {
            return value;
        } else if (current != root) {
            throw new IllegalStateException(name + " is shared inside a loop or a branch");
        }
        Variable shared = Variable.buffer(name, value.type(), Variable.Scope.SHARED);
        allocate(shared, Node.of(1), 0);
        store(shared, Node.of(0), value);
        return Node.shared(shared);
    }

    // Control

    /** Runs {@code body} with the indices 0 to {@code count - 1}. */
    public void loop(Node count, Consumer<Node> body) {
        Node passes = place(count.as(Type.INT));
        if (!passes.isConstant() || passes.constant() > 0) {
            Block block = nest(Op.FOR, () -> body.accept(current.index()));
            emit(Op.FOR, Type.INT, List.of(passes), null, 0, List.of(block));
        }
    }

    /**
     * A loop over at least one element that becomes Vector API calls, with {@code width} lanes, and so must come after
     * every pass. It holds arithmetic, comparisons and selections, and accesses at its index to buffers that are padded
     * to a multiple of 8. An element at a constant index c is an accumulator: pass i means by it element c + i mod 8, and
     * the loop first sets all eight to 0.
     */
    public void vectorLoop(Node count, int width, Consumer<Node> body) {
        Node passes = place(count);
        Block block = nest(Op.FOR, () -> body.accept(current.index()));
        emit(Op.FOR, Type.INT, List.of(passes), null, width, List.of(block));
    }

    /** The real sum of {@code term} over the indices 0 to {@code count - 1}. */
    public Node sum(Node count, UnaryOperator<Node> term) {
        Variable sum = cell("sum", Node.of(0.0));
        loop(count, index -> add(sum, term.apply(index)));
        return get(sum);
    }

    /** The condition is emitted twice: before the loop, and after each pass. */
    public void whileLoop(Supplier<Node> condition, Runnable body) {
        Variable again = cell("again", condition.get().isTrue());
        whileLoop(again, () -> {
            body.run();
            set(again, condition.get().isTrue());
        });
    }

    /** Runs {@code body} while an integer cell is not 0. */
    public void whileLoop(Variable again, Runnable body) {
        emit(Op.WHILE, Type.INT, List.of(), again, 0, List.of(nest(Op.WHILE, body)));
    }

    public void ifThen(Node condition, Runnable body) {
        ifElse(condition, body, () -> {});
    }

    /** With a constant condition, only the side taken is emitted. */
    public void ifElse(Node condition, Runnable ifTrue, Runnable ifFalse) {
        Node test = place(condition.isTrue());
        if (test.isConstant()) {
            (test.isConstant(0) ? ifFalse : ifTrue).run();
        } else {
            emit(Op.IF, Type.INT, List.of(test), null, 0, List.of(nest(Op.IF, ifTrue), nest(Op.IF, ifFalse)));
        }
    }

    /** Like {@link Node#select}, but runs only the side taken. */
    public Node choose(Type type, Node condition, Supplier<Node> ifTrue, Supplier<Node> ifFalse) {
        Variable choice = cell("choice", Node.constant(type, 0));
        ifElse(condition, () -> set(choice, ifTrue.get()), () -> set(choice, ifFalse.get()));
        return get(choice);
    }

    /** Emits into an enclosing block, before the statement of that block that is being built. */
    public <T> T within(Block enclosing, Supplier<T> body) {
        Block inner = current;
        current = enclosing;
        T result = body.get();
        current = inner;
        return result;
    }

    // Effects

    /** Sets the position, such as {@code model.stan:12}, that later messages start with. Returns the one before. */
    public String at(String position) {
        String before = where;
        where = position;
        return before;
    }

    /** Starts the message of each check in {@code body} with what {@code text} writes, such as {@code y[3]}. */
    public <T> T about(Runnable text, Supplier<T> body) {
        Runnable before = subject;
        subject = text;
        T result = body.get();
        subject = before;
        return result;
    }

    /** Rejects the point unless the condition holds. Write conditions so that NaN fails them. */
    public void require(Node condition, String template, Object... arguments) {
        check(Check.REJECT, condition, () -> text(template, arguments));
    }

    /** Ends the run unless the condition holds. */
    public void insist(Node condition, String template, Object... arguments) {
        check(Check.FATAL, condition, () -> text(template, arguments));
    }

    /** The message is made only after a failure. It may read and loop; null leaves it to the interpreter's copy. */
    public void check(Check kind, Node condition, @Nullable Runnable message) {
        Node test = place(condition.isTrue());
        if (test.isConstant(1)) {
            return;
        }
        List<Block> blocks = message == null
                ? List.of()
                : List.of(nest(Op.CHECK, () -> {
                    if (subject != null) {
                        subject.run();
                        text(where.isEmpty() ? ": " : " ({}): ", where);
                    } else if (!where.isEmpty()) {
                        text("{}: ", where);
                    }
                    message.run();
                }));
        emit(Op.CHECK, Type.INT, List.of(test), kind, 0, blocks);
    }

    public void print(Runnable line) {
        emit(Op.PRINT, Type.INT, List.of(), null, 0, List.of(nest(Op.PRINT, line)));
    }

    /** Appends to the message of a check or a print. Users' text must be an argument, never the template. */
    public void text(String template, Object... arguments) {
        StringBuilder text = new StringBuilder();
        int from = 0;
        for (int i = 0, hole; i < arguments.length && (hole = template.indexOf("{}", from)) >= 0; i++) {
            text.append(template, from, hole);
            from = hole + 2;
            if (arguments[i] instanceof Node value) {
                emit(Op.TEXT, Type.INT, List.of(value), text.toString(), 0, List.of());
                text.setLength(0);
            } else {
                text.append(arguments[i]);
            }
        }
        if (!text.append(template, from, template.length()).isEmpty()) {
            emit(Op.TEXT, Type.INT, List.of(), text.toString(), 0, List.of());
        }
    }

    /** A draw by a method whose first parameter is a {@code RandomGenerator}. Check its arguments first. */
    public Node random(StaticMethod draw, Node... arguments) {
        return emit(Op.RANDOM, draw.resultType(), draw.convert(Arrays.asList(arguments)), draw, 0, List.of());
    }

    /** Runs a routine, which sizes its outputs. Those must be buffers that are not among its inputs. */
    public void call(
            Routine routine,
            List<Node> integers,
            List<Variable> inputs,
            List<Variable> outputs,
            Function... functions) {
        call(
                new RoutineCall(routine, where, inputs, outputs, List.of(functions), List.of(), List.of(), List.of()),
                integers);
    }

    public void call(RoutineCall call, List<Node> integers) {
        for (Node integer : integers) {
            integer.as(Type.INT);
        }
        emit(Op.CALL, Type.INT, integers, call, 0, List.of());
    }

    public Node kernel(KernelCall call, Node... scalars) {
        StaticMethod method = call.method();
        return emit(Op.KERNEL, method.resultType(), method.convert(Arrays.asList(scalars)), call, 0, List.of());
    }

    /** For passes: a copy of a statement that has no blocks, with other inputs and variables. */
    public Node copy(Node statement, List<Node> inputs, UnaryOperator<Variable> names) {
        Object about = statement.subject();
        if (about instanceof Variable variable) {
            about = names.apply(variable);
        } else if (about instanceof RoutineCall call) {
            about = call.rename(names);
        }
        return emit(statement.op(), statement.type(), inputs, about, statement.constant(), List.of());
    }

    private Block nest(Op kind, Runnable body) {
        Block block = new Block(current, kind);
        current = block;
        try {
            body.run();
        } finally {
            current = block.parent();
            block.close();
        }
        return block;
    }

    private Node emit(
            Op op, Type type, List<Node> inputs, @Nullable Object about, double constant, List<Block> blocks) {
        List<Node> placed = new ArrayList<>(inputs.size());
        for (Node input : inputs) {
            placed.add(place(input));
        }
        Node node = new Node(op, type, placed, about, constant, blocks, current);
        current.append(node, where);
        return node;
    }
}
