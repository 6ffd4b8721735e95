package org.kemiri.internal.pass;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.kemiri.internal.analysis.BindingTimes;
import org.kemiri.internal.analysis.LoopDependence;
import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Journal;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Rewriter;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;

/**
 * Moves a density's data-only work to bind time, index checks included. The early half runs the same loops and writes
 * down each value that the late half needs; in a loop, that gives a contiguous column whatever the data's layout.
 */
public final class Stage {
    /** {@code early} runs once for each binding, and leaves shared variables for {@code late}. */
    public record Halves(Block early, Block late) {}

    /** Columns for deeper nests could be far larger than the data, so there cheap values are computed again. */
    private static final int DEEPEST_COLUMNS = 2;

    /** An inner loop may visit every pair of rows, so its columns may hold only this many values in all. */
    private static final int MOST_INNER_VALUES = 1 << 23;

    private final BindingTimes times;
    private final Map<Variable, Variable> promoted = new HashMap<>();
    private final Map<Block, Journal> journals = new LinkedHashMap<>();
    private final Map<Node, Variable> scalars = new LinkedHashMap<>();

    private Stage(BindingTimes times) {
        this.times = times;
    }

    /** @param innerLoops whether their work moves too, in which case the early half may fail with {@link Check#CAPACITY} */
    public static Halves apply(Block density, boolean innerLoops) {
        return split(density, new BindingTimes(density, !innerLoops, Set.of()));
    }

    /** Splits a bind procedure instead: its early half serves all data sets that differ only in {@code varying}. */
    public static Halves ofBinding(Block bind, Set<String> varying) {
        return split(bind, new BindingTimes(bind, false, varying));
    }

    private static Halves split(Block procedure, BindingTimes times) {
        Stage stage = new Stage(times);
        procedure.walk(node ->
                node.blocks().forEach(block -> stage.journals.put(block, new Journal(Variable.Scope.SHARED))));
        Block late = stage.new Late().rewrite(procedure);
        return new Halves(DropDeadCode.apply(stage.new Early().rewrite(procedure)), late);
    }

    private Journal journal(Block block) {
        return Objects.requireNonNull(journals.get(block));
    }

    /** Truth values are kept as reals, the form in which SIMD code selects. */
    private static Type columnType(Node value) {
        return value.isTest() ? Type.REAL : value.type();
    }

    /** In a journal, a loop or a branch stands for the first row of the block that it ran. */
    private final class Early extends Rewriter {
        @Override
        protected void block(Block block) {
            if (block.depth() == 0) {
                journals.values().forEach(journal -> journal.rewind(builder));
                run(block, Node.of(0));
            } else {
                run(block, firstRow(block, Node.of(1)));
            }
        }

        private void copy(Node node) {
            if (node.op() == Op.FOR) {
                Node count = value(node.input(0));
                Node firstRow = firstRow(node.body(), count);
                map(node, firstRow);
                builder.loop(count, index -> {
                    map(node.body().index(), index);
                    run(node.body(), firstRow.plus(index));
                });
                return;
            } else if (node.op() == Op.IF) {
                map(
                        node,
                        Node.select(
                                value(node.input(0)),
                                journal(node.body()).length(builder),
                                journal(node.blocks().get(1)).length(builder)));
            }
            visit(node);
        }

        private Node firstRow(Block block, Node rows) {
            Journal journal = journal(block);
            if (block.loopDepth() > 1 && !journal.values().isEmpty()) {
                Node room = Node.of(MOST_INNER_VALUES / journal.values().size()).minus(journal.length(builder));
                builder.check(Check.CAPACITY, rows.le(room), null);
            }
            return journal.claim(builder, rows);
        }

        private void run(Block block, Node row) {
            for (Node node : block.nodes()) {
                if (!times.isLate(node)) {
                    copy(node);
                    Variable scalar = scalars.get(node);
                    if (scalar != null) {
                        builder.store(scalar, Node.of(0), value(node));
                    }
                }
            }
            if (block.depth() > 0) {
                Journal journal = journal(block);
                journal.values()
                        .forEach(kept -> builder.store(journal.column(kept, columnType(kept)), row, value(kept)));
            }
        }

        @Override
        protected Variable variable(Variable old) {
            return promoted.getOrDefault(old, old);
        }
    }

    /** It counts no rows, so that the passes of a loop stay independent, and a backward sweep can find its rows again. */
    private final class Late extends Rewriter {
        /** Where the code for each block goes, and the statement that owns it. */
        private final Map<Block, Block> emitted = new HashMap<>();

        private final Map<Block, Node> owners = new HashMap<>();

        private final Map<Block, Node> rows = new HashMap<>();
        private final Map<Node, Node> fetched = new HashMap<>();

        @Override
        protected void block(Block block) {
            emitted.put(block, builder.current());
            for (Node node : block.nodes()) {
                if (times.holdsLateWork(node)) {
                    node.blocks().forEach(nested -> owners.put(nested, node));
                    visit(node);
                }
            }
        }

        private Node within(Block block, Supplier<Node> code) {
            return builder.within(Objects.requireNonNull(emitted.get(block)), code);
        }

        private Node row(Block block) {
            Node row = rows.get(block);
            if (row == null) {
                row = block.hasIndex() ? firstRow(block).plus(value(block.index())) : firstRow(block);
                rows.put(block, row);
            }
            return row;
        }

        private Node firstRow(Block block) {
            if (block.depth() == 0 || block.parent().loopDepth() == 0) {
                return Node.of(0);
            }
            Block parent = block.parent();
            Node owner = Objects.requireNonNull(owners.get(block));
            if (owner.op() == Op.FOR && owner.input(0).home().loopDepth() == 0) {
                return row(parent).times(value(owner.input(0)));
            }
            return within(parent, () -> builder.load(journal(parent).column(owner, Type.INT), row(parent)));
        }

        @Override
        protected Variable variable(Variable old) {
            return times.isLate(old) || old.scope() == Variable.Scope.SHARED
                    ? old
                    : promoted.computeIfAbsent(
                            old, unused -> Variable.buffer(old.name(), old.type(), Variable.Scope.SHARED));
        }

        @Override
        protected Node value(Node old) {
            if (times.isLate(old) || old.op() == Op.INDEX) {
                return super.value(old);
            }
            Node known = fetched.get(old);
            if (known == null) {
                known = within(old.home(), () -> fetch(old));
                fetched.put(old, known);
            }
            return known;
        }

        private Node fetch(Node old) {
            Block home = old.home();
            if (old.isConstant()) {
                return Node.constant(old.type(), old.constant());
            } else if (old.op() == Op.SHARED) {
                return Node.shared(old.variable());
            } else if (home.loopDepth() == 0) {
                Variable scalar = Variable.buffer("early", old.type(), Variable.Scope.SHARED);
                scalars.put(old, scalar);
                return Node.shared(scalar);
            } else if (isBetterRepeated(old)) {
                List<Node> inputs = new ArrayList<>(old.inputs());
                inputs.replaceAll(this::value);
                return old.op() == Op.READ
                        ? builder.load(old.variable(), inputs.get(0))
                        : Node.apply(old.primitive(), inputs);
            }
            Node kept = builder.load(journal(home).column(old, columnType(old)), row(home));
            return old.isTest() ? kept.gt(0) : kept;
        }

        private boolean isBetterRepeated(Node old) {
            Block home = old.home();
            if (old.op() == Op.PRIMITIVE && old.type() == Type.INT && isAddress(old)) {
                return true;
            }
            boolean cheap = old.op() == Op.READ
                    ? old.variable().scope() == Variable.Scope.SHARED && times.isFinal(old)
                    : old.op() == Op.PRIMITIVE && old.primitive() instanceof Basic basic && basic.isCheap();
            return cheap && home.loopDepth() > DEEPEST_COLUMNS;
        }

        private boolean isAddress(Node old) {
            Block body = old.home();
            while (!body.isLoopBody()) {
                body = body.parent();
            }
            return body.hasIndex() && LoopDependence.stride(old, body) != null;
        }
    }
}
