package org.kemiri.internal.threads;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.kemiri.internal.analysis.Accesses;
import org.kemiri.internal.analysis.Effects;
import org.kemiri.internal.analysis.LoopDependence;
import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.RoutineCall;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.simd.Kernels;

/** An outermost loop whose passes may run at the same time, and how they use each variable. */
final class IndependentLoop {
    /** In units of about what one node costs a row in SIMD: a quarter of a millisecond in all. */
    private static final double LEAST_WORK = 1 << 22;

    // Rough costs in those units, and the length that is assumed of an inner loop.
    private static final int SCALAR_COST = 6;
    private static final int ROUTINE_COST = 2000;
    private static final int SOLVER_COST = 300_000;
    private static final int INNER_PASSES = 16;

    final Node loop;

    /** Buffers that no pass changes, or in which each keeps to elements of its own. */
    final List<Variable> common = new ArrayList<>();

    /** Variables that are only added to, of which each chunk gets its own. */
    final List<Variable> summedBuffers = new ArrayList<>();

    final List<Variable> summedCells = new ArrayList<>();

    /** The cells that it only reads, and the values that it takes from outside. */
    final List<Variable> readCells = new ArrayList<>();

    final Set<Node> outerValues = new LinkedHashSet<>();

    private IndependentLoop(Node loop) {
        this.loop = loop;
    }

    static Optional<IndependentLoop> of(Node loop, Accesses accesses) {
        if (loop.op() != Op.FOR || loop.home().loopDepth() > 0) {
            return Optional.empty();
        }
        IndependentLoop found = new IndependentLoop(loop);
        Effects effects = Effects.of(loop);
        for (Variable variable : effects.touched()) {
            if (!found.sort(variable, effects, accesses)) {
                return Optional.empty();
            }
        }
        loop.body()
                .walk(node -> node.inputs().stream()
                        .filter(input -> !loop.body().encloses(input.home()) && !input.isConstant())
                        .forEach(found.outerValues::add));
        return Optional.of(found);
    }

    /** Returns false if the variable ties one pass to another. */
    private boolean sort(Variable variable, Effects effects, Accesses accesses) {
        if (!effects.written.contains(variable)) {
            (variable.isBuffer() ? common : readCells).add(variable);
        } else if (isScratch(variable, accesses)) {
            return true;
        } else if (variable.isBuffer() && !effects.resized.contains(variable) && hasOwnElements(variable, accesses)) {
            common.add(variable);
        } else if (variable.type() == Type.REAL && !effects.conflictsOn(variable, effects)) {
            (variable.isBuffer() ? summedBuffers : summedCells).add(variable);
        } else {
            return false;
        }
        return true;
    }

    /** Whether each pass starts it afresh. A journal's column is written before it is read, and only ever grows. */
    private boolean isScratch(Variable variable, Accesses accesses) {
        List<Node> uses = new ArrayList<>(accesses.of(variable));
        if (variable.scope() != Variable.Scope.LOCAL
                || !uses.stream().allMatch(use -> loop.body().encloses(use.home()))) {
            return false;
        }
        uses.removeIf(use -> use.op() == Op.LENGTH);
        Node first = uses.get(0);
        boolean covers = uses.stream().allMatch(use -> first.home().encloses(use.home()));
        return first.op() == Op.GROW || (Accesses.defines(first, variable) && covers);
    }

    private boolean hasOwnElements(Variable buffer, Accesses accesses) {
        boolean direct = accesses.of(buffer).stream()
                .allMatch(use -> !loop.body().encloses(use.home())
                        || (use.home() == loop.body() && use.hasVariable() && use.op() != Op.LENGTH));
        return direct && LoopDependence.keepToOwnElements(List.of(loop), buffer);
    }

    /** Chunks start at multiples of this, so that blocks of rows are the same as in one piece. */
    int grain() {
        return LoopDependence.isStraight(loop) ? Kernels.BLOCK : 1;
    }

    /** The number of passes from which a loop like this is worth sharing, as an expression in shared sizes. */
    static Node leastPasses(Node loop) {
        return Node.of(LEAST_WORK)
                .div(cost(loop.body(), LoopDependence.isStraight(loop)).max(1))
                .max(2)
                .toInt();
    }

    private static Node cost(Block block, boolean simd) {
        double own = 0;
        Node nested = Node.of(0.0);
        for (Node node : block.nodes()) {
            if (node.op() == Op.CALL) {
                own += node.subject(RoutineCall.class).functions().isEmpty() ? ROUTINE_COST : SOLVER_COST;
            }
            own += simd ? 1 : SCALAR_COST;
            for (Block inner : node.blocks()) {
                Node runs = node.op() == Op.FOR ? passes(node) : Node.of(inner.isLoopBody() ? INNER_PASSES : 0.5);
                nested =
                        nested.plus(cost(inner, LoopDependence.isParallel(node)).times(runs));
            }
        }
        return nested.plus(own);
    }

    /** Of a loop, or a guess if they vary. */
    static Node passes(Node loop) {
        Node count = loop.input(0).is(Basic.MIN) ? loop.input(0).value() : loop.input(0);
        return count.op() == Op.SHARED
                ? Node.shared(count.variable())
                : Node.of(count.isConstant() ? (int) count.constant() : INNER_PASSES);
    }
}
