package org.kemiri.internal.nest;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Journal;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Rewriter;
import org.kemiri.internal.ir.Variable;

/** Where the parts of a split nest find what was computed elsewhere in it. Each block has a row for each of its runs. */
final class Notes {
    /** For each expanded variable, the buffer that holds all its copies. */
    final Map<Variable, Variable> copies = new LinkedHashMap<>();

    /** For each late value that another part uses, the buffer that holds it. */
    final Map<Node, Variable> saved = new LinkedHashMap<>();

    private final Nest nest;

    /** Early values by block. A loop or branch stands for its row in the block around it, an allocation for its offset. */
    private final Map<Block, Journal> journals = new LinkedHashMap<>();

    /** By allocation, a journal with no columns, which counts the elements of the copies. */
    private final Map<Node, Journal> elements = new LinkedHashMap<>();

    Notes(Nest nest, Level outermost) {
        this.nest = nest;
        journals.put(nest.loop.body(), new Journal(Variable.Scope.LOCAL));
        nest.loop.body().walk(node -> {
            if (!nest.times.isLate(node) && nest.times.holdsLateWork(node)) {
                node.blocks().forEach(block -> journals.put(block, new Journal(Variable.Scope.LOCAL)));
            }
        });
        expand(outermost);
    }

    private void expand(Level level) {
        for (Variable variable : level.expanded) {
            copies.put(variable, Variable.buffer(variable.name(), variable.type(), Variable.Scope.LOCAL));
            if (nest.definition(variable).op() == Op.ALLOCATE) {
                elements.put(nest.definition(variable), new Journal(Variable.Scope.LOCAL));
            }
        }
        level.parts.forEach(part -> part.inner().forEach(this::expand));
    }

    Journal journal(Block block) {
        return Objects.requireNonNull(journals.get(block));
    }

    Journal elements(Node allocation) {
        return Objects.requireNonNull(elements.get(allocation));
    }

    /** Emits the nest's early nodes, which leave each journal at its end. */
    void take(Builder builder, UnaryOperator<Node> outside) {
        journals.values().forEach(journal -> journal.rewind(builder));
        elements.values().forEach(journal -> journal.rewind(builder));
        new Taker(builder, outside).control(nest.loop);
    }

    private final class Taker extends Rewriter {
        private final UnaryOperator<Node> outside;

        Taker(Builder builder, UnaryOperator<Node> outside) {
            super(builder);
            this.outside = outside;
        }

        @Override
        protected Node value(Node old) {
            return nest.holds(old) ? super.value(old) : outside.apply(old);
        }

        void control(Node node) {
            Node input = value(node.input(0));
            if (node.op() == Op.IF) {
                builder.ifElse(
                        input, () -> once(node.body()), () -> once(node.blocks().get(1)));
                return;
            }
            Node firstRow = journal(node.body()).claim(builder, input);
            builder.loop(input, index -> {
                map(node.body().index(), index);
                run(node.body(), firstRow.plus(index));
            });
        }

        private void once(Block block) {
            run(block, journal(block).claim(builder, Node.of(1)));
        }

        private void run(Block block, Node row) {
            for (Node node : block.nodes()) {
                if (elements.containsKey(node)) {
                    map(node, elements(node).advance(builder, value(node.input(0))));
                } else if (!node.blocks().isEmpty() && journals.containsKey(node.body())) {
                    map(node, row);
                    control(node);
                } else if (!nest.times.isLate(node)) {
                    visit(node);
                }
            }
            Journal journal = journal(block);
            journal.values()
                    .forEach(kept ->
                            builder.store(journal.column(kept, value(kept).type()), row, value(kept)));
        }
    }
}
