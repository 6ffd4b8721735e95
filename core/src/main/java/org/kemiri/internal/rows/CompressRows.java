package org.kemiri.internal.rows;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.kemiri.internal.analysis.Accesses;
import org.kemiri.internal.analysis.Summand;
import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Rewriter;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.pass.Stage;

/**
 * Gives each {@link RowLoop} a twin over the rows that {@link MergeRows} leaves, and a switch that binding sets if those
 * are fewer. In the twin, a constant term of a linear value is multiplied by what became of a column of ones, and a
 * constant term of the sum by the number of rows merged.
 */
public final class CompressRows extends Rewriter {
    private final Accesses accesses;
    private final Builder early;

    private CompressRows(Block late, Builder early) {
        accesses = new Accesses(late);
        this.early = early;
    }

    public static Stage.Halves apply(Stage.Halves halves) {
        Builder early = new Builder();
        new Rewriter(early) {
            void copy() {
                block(halves.early());
            }
        }.copy();
        Block late = new CompressRows(halves.late(), early).rewrite(halves.late());
        return new Stage.Halves(early.finish(), late);
    }

    @Override
    protected void visit(Node node) {
        if (!RowLoop.matches(node, accesses)) {
            super.visit(node);
            return;
        }
        RowLoop loop = new RowLoop(node, accesses);
        List<RowLoop.Part> parts = loop.parts();
        if (parts.stream().noneMatch(part -> loop.canMerge(part.columns()))) {
            super.visit(node);
            return;
        }
        Node count = value(node.input(0));
        for (RowLoop.Part part : parts) {
            List<Node> nodes = loop.nodesOf(part);
            Runnable everyRow = () -> builder.loop(count, index -> {
                map(loop.body.index(), index);
                nodes.forEach(super::visit);
                builder.add(Variable.TARGET, sum(part.terms()));
            });
            if (loop.canMerge(part.columns())) {
                Twin twin = new Twin(loop, part, nodes, count);
                builder.ifElse(
                        Node.shared(twin.merged), () -> builder.loop(Node.shared(twin.rows), twin::emitRow), everyRow);
            } else {
                everyRow.run();
            }
        }
    }

    private Node sum(List<Summand> terms) {
        Node sum = Node.of(0.0);
        for (Summand term : terms) {
            sum = sum.plus(value(term.value()).times(term.factor()));
        }
        return sum;
    }

    private static Variable shared(String name, Type type) {
        return Variable.buffer(name, type, Variable.Scope.SHARED);
    }

    private final class Twin {
        final Variable merged = shared("merged", Type.INT);
        final Variable rows = shared("rows", Type.INT);
        private final Variable weights = shared("weights", Type.REAL);
        private final Variable ones = shared("ones", Type.REAL);
        private final Map<Node, Variable> shortened = new HashMap<>();
        private final RowLoop.Part part;
        private final List<Node> nodes;
        private final Degrees degrees;

        Twin(RowLoop loop, RowLoop.Part part, List<Node> nodes, Node count) {
            this.part = part;
            this.nodes = nodes;
            degrees = new Degrees(loop, nodes, part.columns());
            BitSet keys = (BitSet) part.columns().clone();
            keys.andNot(degrees.linear);
            List<Variable> inputs = new ArrayList<>();
            List<Variable> outputs = new ArrayList<>();
            for (BitSet kind : List.of(keys, degrees.linear)) {
                for (int i = kind.nextSetBit(0); i >= 0; i = kind.nextSetBit(i + 1)) {
                    Node column = loop.columns.get(i);
                    inputs.add(column.variable());
                    outputs.add(shortened.computeIfAbsent(column, unused -> shared("short", column.type())));
                }
            }
            outputs.addAll(List.of(ones, weights, rows, merged));
            early.call(
                    new MergeRows(keys.cardinality(), degrees.linear.cardinality()), List.of(count), inputs, outputs);
        }

        void emitRow(Node index) {
            Node weight = builder.load(weights, index);
            Node one = builder.load(ones, index);
            for (Node node : nodes) {
                Variable column = shortened.get(node);
                if (column != null) {
                    map(node, builder.load(column, index));
                } else if (node.is(Basic.ADD) || node.is(Basic.SUBTRACT)) {
                    int degree = degrees.of(node);
                    map(
                            node,
                            Node.apply(
                                    node.primitive(),
                                    raise(node.input(0), degree, one, weight),
                                    raise(node.input(1), degree, one, weight)));
                } else {
                    CompressRows.super.visit(node);
                }
            }
            Node constant = Node.of(0.0);
            Node sum = Node.of(0.0);
            for (Summand term : part.terms()) {
                if (degrees.of(term.value()) == 0) {
                    constant = constant.plus(value(term.value()).times(term.factor()));
                } else {
                    sum = sum.plus(raise(term.value(), 2, one, weight).times(term.factor()));
                }
            }
            builder.add(Variable.TARGET, constant.isConstant(0) ? sum : sum.plus(constant.times(weight)));
        }

        /** The value as a homogeneous polynomial of the given degree. */
        private Node raise(Node old, int degree, Node one, Node weight) {
            int missing = degree - degrees.of(old);
            return missing == 0 ? value(old) : value(old).times(missing == 1 ? one : weight);
        }
    }
}
