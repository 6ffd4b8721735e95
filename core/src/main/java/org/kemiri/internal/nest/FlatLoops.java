package org.kemiri.internal.nest;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.analysis.Effects;
import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Journal;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Rewriter;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;

/** Emits the loops of one split nest. */
final class FlatLoops extends Rewriter {
    /** Where the code for a run of a block goes, and the run's row. */
    private record Visit(Block emitted, Node row) {}

    private final Nest nest;
    private final Notes notes;
    private final UnaryOperator<Node> outside;
    private final Block home;

    /** By {@link #shape}, so that loops and buffers of equal lengths can be seen to be so. */
    private final Map<List<Object>, Node> totals = new HashMap<>();

    private final Map<Block, Visit> visits = new HashMap<>();

    /** The values that the current loop has at hand. */
    private final Set<Node> atHand = new HashSet<>();

    /** Expanded cells that an inner loop or branch is using, which are plain cells meanwhile. */
    private final Map<Variable, Variable> borrowed = new LinkedHashMap<>();

    /** The block whose rows the current loop runs over. */
    private Block flat;

    /** @param outside gives the values from before the nest */
    FlatLoops(Builder builder, Nest nest, Notes notes, UnaryOperator<Node> outside) {
        super(builder);
        this.nest = nest;
        this.notes = notes;
        home = builder.current();
        this.outside = old -> builder.within(home, () -> outside.apply(old));
        flat = nest.loop.body();
    }

    void emit(Level outermost) {
        notes.take(builder, outside);
        nest.invariant.forEach(this::visit);
        level(outermost, value(nest.loop.input(0)));
    }

    private void level(Level level, Node rows) {
        level.expanded.forEach(variable -> allocateCopies(variable, rows));
        notes.saved.forEach((value, buffer) -> {
            if (value.home() == level.block) {
                builder.allocate(buffer, rows, 0);
            }
        });
        for (Level.Part part : level.parts) {
            Node first = part.nodes().get(0);
            if (part.isLoop()) {
                loop(level.block, rows, part.nodes());
            } else if (first.op() == Op.CALL) {
                List<Node> integers = inputs(first);
                integers.set(integers.size() - 1, value(first.value()).times(rows));
                builder.copy(first, integers, variable -> notes.copies.getOrDefault(variable, variable));
            } else {
                for (Level inner : part.inner()) {
                    Journal journal = notes.journal(inner.block);
                    level(inner, first.op() == Op.FOR ? total(first, journal) : journal.length(builder));
                }
            }
        }
    }

    private void allocateCopies(Variable variable, Node rows) {
        Node definition = nest.definition(variable);
        if (definition.op() == Op.ALLOCATE) {
            // Even an empty copy must have room for an element 0.
            Node length = total(definition, notes.elements(definition)).plus(1);
            builder.allocate(copies(variable), length, definition.constant());
        } else if (!variable.isBuffer()) {
            builder.allocate(copies(variable), rows, 0);
        }
    }

    private Node total(Node sized, Journal counter) {
        return totals.computeIfAbsent(shape(sized), unused -> counter.length(builder));
    }

    /** Equal for loops and allocations that always have equal lengths. */
    private static List<Object> shape(Node sized) {
        Node length = sized.input(0);
        return List.of(sized.home(), length.is(Basic.MAX) && length.input(1).isConstant(0) ? length.input(0) : length);
    }

    private void loop(Block block, Node rows, List<Node> statements) {
        flat = block;
        for (Node statement : statements) {
            rewind(statement);
            statement.blocks().forEach(nested -> nested.walk(this::rewind));
        }
        builder.loop(rows, index -> {
            atHand.clear();
            Node row = index;
            for (Block level = block; ; level = level.parent()) {
                visits.put(level, new Visit(builder.current(), row));
                if (level == nest.loop.body()) {
                    break;
                }
                row = noted(level, nest.accesses.owner(level), Type.INT);
            }
            statements.forEach(this::statement);
        });
    }

    private void rewind(Node node) {
        if (isEarlyControl(node)) {
            node.blocks().forEach(block -> notes.journal(block).rewind(builder));
        }
    }

    private boolean isEarlyControl(Node node) {
        return !nest.times.isLate(node) && nest.times.holdsLateWork(node);
    }

    private void statement(Node node) {
        Effects effects = Effects.of(node);
        for (Variable cell : node.blocks().isEmpty() ? Set.<Variable>of() : effects.touched()) {
            if (!cell.isBuffer() && notes.copies.containsKey(cell)) {
                borrowed.put(cell, builder.cell(cell.name(), builder.load(copies(cell), rowOf(cell))));
            }
        }
        visit(node);
        borrowed.forEach((cell, standIn) -> {
            if (effects.written.contains(cell)) {
                builder.store(copies(cell), rowOf(cell), builder.get(standIn));
            }
        });
        borrowed.clear();
        Variable buffer = notes.saved.get(node);
        if (buffer != null) {
            builder.store(buffer, visitOf(node.home()).row(), value(node));
        }
    }

    @Override
    protected Variable variable(Variable old) {
        return borrowed.getOrDefault(old, old);
    }

    @Override
    protected void block(Block block) {
        if (isEarlyControl(nest.accesses.owner(block)) && !block.hasIndex()) {
            visits.put(block, new Visit(builder.current(), notes.journal(block).advance(builder, Node.of(1))));
        }
        super.block(block);
    }

    @Override
    protected void visit(Node node) {
        if (node.op() == Op.FOR && isEarlyControl(node)) {
            Node count = value(node.input(0));
            Node firstRow = notes.journal(node.body()).advance(builder, count);
            builder.loop(count, index -> {
                visits.put(node.body(), new Visit(builder.current(), firstRow.plus(index)));
                atHand.add(node.body().index());
                body(node, index);
            });
        } else if (nest.times.holdsLateWork(node)) {
            atHand.add(node);
            if (node.op() == Op.FOR) {
                atHand.add(node.body().index());
            }
            if (node.hasVariable() && notes.copies.containsKey(variable(node.variable()))) {
                accessCopy(node, node.variable());
            } else {
                super.visit(node);
            }
        }
    }

    private void accessCopy(Node access, Variable variable) {
        if (access.op() == Op.LENGTH) {
            map(access, length(nest.definition(variable)));
        } else if (access.op() != Op.ALLOCATE) {
            Node stored = access.op() == Op.READ ? null : value(access.value());
            map(access, builder.access(access.op(), copies(variable), address(variable, access.index()), stored));
        }
    }

    private Node address(Variable variable, @Nullable Node index) {
        Node definition = nest.definition(variable);
        if (index == null) {
            return rowOf(variable);
        } else if (definition.op() == Op.ALLOCATE
                && flat.hasIndex()
                && index == flat.index()
                && shape(definition).equals(shape(nest.accesses.owner(flat)))) {
            return visitOf(flat).row();
        }
        Node offset = definition.op() == Op.ALLOCATE && nest.holds(definition.input(0))
                ? noted(definition.home(), definition, Type.INT)
                : rowOf(variable).times(length(definition));
        return offset.plus(value(index));
    }

    private Node length(Node definition) {
        Node first = value(definition.input(0));
        return definition.op() == Op.CALL ? first.times(value(definition.value())) : first.max(0);
    }

    private Variable copies(Variable variable) {
        return Objects.requireNonNull(notes.copies.get(variable));
    }

    private Node rowOf(Variable variable) {
        return visitOf(nest.definition(variable).home()).row();
    }

    private Visit visitOf(Block block) {
        return Objects.requireNonNull(visits.get(block));
    }

    private Node noted(Block block, Node key, Type type) {
        return builder.load(
                notes.journal(block).column(key, type), visitOf(block).row());
    }

    @Override
    protected Node value(Node old) {
        if (!nest.holds(old)) {
            return outside.apply(old);
        } else if (!nest.invariant.contains(old) && atHand.add(old)) {
            map(old, builder.within(visitOf(old.home()).emitted(), () -> fetch(old)));
        }
        return super.value(old);
    }

    private Node fetch(Node old) {
        boolean late = nest.times.isLate(old);
        Node row = visitOf(old.home()).row();
        if (old == nest.loop.body().index()) {
            return row;
        } else if (old.op() == Op.PRIMITIVE && !late) {
            return Node.apply(old.primitive(), inputs(old));
        } else if (old.hasVariable() && !nest.varies(old.variable())) {
            return builder.copy(old, inputs(old), UnaryOperator.identity());
        } else if (!late) {
            return noted(old.home(), old, old.type());
        }
        // Truth values are kept as reals, the form in which SIMD code selects.
        Type type = old.isTest() ? Type.REAL : old.type();
        Node saved = builder.load(
                notes.saved.computeIfAbsent(old, unused -> Variable.buffer("saved", type, Variable.Scope.LOCAL)), row);
        return old.isTest() ? saved.gt(0) : saved;
    }
}
