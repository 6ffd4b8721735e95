package org.kemiri.internal.threads;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.kemiri.internal.analysis.Accesses;
import org.kemiri.internal.codegen.Bytecode;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Rewriter;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.runtime.Executable;
import org.kemiri.internal.runtime.Frame;
import org.kemiri.internal.simd.Vectorise;

/** Makes a call of {@link Chunks} of each independent loop of a gradient, for when it is long. */
public final class ShareLoops extends Rewriter {
    /** A gradient's loop is about this many times the size of its density's. */
    private static final int GROWTH = 3;

    private final Accesses accesses;
    private final int width;

    private ShareLoops(Block gradient, int width) {
        accesses = new Accesses(gradient);
        this.width = width;
    }

    /** @param width as for {@link Vectorise}, which must follow */
    public static Block apply(Block gradient, int width) {
        return new ShareLoops(gradient, width).rewrite(gradient);
    }

    /** Tells from a binding's frame whether a staged density has a loop so long that the pass may pay. */
    public static Predicate<Frame> mayPay(Block density) {
        List<Node> tests = new ArrayList<>();
        density.walk(node -> {
            if (node.op() == Op.FOR && node.home().loopDepth() == 0) {
                tests.add(IndependentLoop.passes(node).toReal().times(GROWTH).ge(IndependentLoop.leastPasses(node)));
            }
        });
        return frame -> tests.stream().anyMatch(test -> evaluate(test, frame) != 0);
    }

    private static double evaluate(Node portable, Frame frame) {
        if (portable.op() != Op.PRIMITIVE) {
            return portable.isConstant()
                    ? portable.constant()
                    : frame.buffer(portable.variable()).get(0);
        }
        double[] inputs = new double[portable.inputs().size()];
        Arrays.setAll(inputs, i -> evaluate(portable.input(i), frame));
        return portable.primitive().evaluate(portable.type(), inputs);
    }

    @Override
    protected void visit(Node node) {
        IndependentLoop loop = IndependentLoop.of(node, accesses).orElse(null);
        if (loop == null) {
            super.visit(node);
        } else {
            builder.ifElse(
                    value(node.input(0)).lt(IndependentLoop.leastPasses(node)),
                    () -> super.visit(node),
                    () -> call(loop));
        }
    }

    private void call(IndependentLoop loop) {
        List<Node> scalars = new ArrayList<>();
        loop.outerValues.forEach(outer -> scalars.add(value(outer)));
        loop.readCells.forEach(cell -> scalars.add(builder.get(cell)));
        Variable given = builder.buffer("given", Type.REAL, Node.of(scalars.size()), 0);
        for (int i = 0; i < scalars.size(); i++) {
            builder.store(given, Node.of(i), scalars.get(i));
        }
        Variable totals = builder.buffer("totals", Type.REAL, Node.of(loop.summedCells.size()), 0);
        List<Variable> common = new ArrayList<>(loop.common);
        common.add(given);
        List<Variable> summed = new ArrayList<>(loop.summedBuffers);
        summed.add(totals);
        Supplier<Executable> code = () -> new Bytecode(Vectorise.apply(new Chunk(loop).emit(given, totals), width));
        Chunks chunks = new Chunks(code, common, summed, loop.grain());
        builder.call(
                chunks, List.of(value(loop.loop.input(0)), IndependentLoop.leastPasses(loop.loop)), common, summed);
        for (int i = 0; i < loop.summedCells.size(); i++) {
            builder.add(loop.summedCells.get(i), builder.load(totals, Node.of(i)));
        }
    }

    /** The procedure that runs the passes in {@link Chunks#RANGE}. */
    private static final class Chunk extends Rewriter {
        private final IndependentLoop loop;

        Chunk(IndependentLoop loop) {
            this.loop = loop;
        }

        Block emit(Variable given, Variable totals) {
            int next = 0;
            for (Node outer : loop.outerValues) {
                Node scalar = scalar(given, next++, outer.type());
                map(outer, outer.isTest() ? scalar.isTrue() : scalar);
            }
            for (Variable cell : loop.readCells) {
                builder.set(cell, scalar(given, next++, cell.type()));
            }
            loop.summedCells.forEach(cell -> builder.set(cell, Node.of(0)));
            Node first = builder.load(Chunks.RANGE, Node.of(0)).times(loop.grain());
            builder.loop(builder.load(Chunks.RANGE, Node.of(1)), index -> body(loop.loop, first.plus(index)));
            for (int i = 0; i < loop.summedCells.size(); i++) {
                builder.store(totals, Node.of(i), builder.get(loop.summedCells.get(i)));
            }
            return builder.finish();
        }

        private Node scalar(Variable given, int position, Type type) {
            Node real = builder.load(given, Node.of(position));
            return type == Type.INT ? real.toInt() : real;
        }

        @Override
        protected Node value(Node old) {
            return old.isConstant() ? Node.constant(old.type(), old.constant()) : super.value(old);
        }
    }
}
