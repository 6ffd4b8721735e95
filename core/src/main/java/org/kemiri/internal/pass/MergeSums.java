package org.kemiri.internal.pass;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.kemiri.internal.analysis.Accesses;
import org.kemiri.internal.analysis.Summand;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Rewriter;
import org.kemiri.internal.ir.Variable;

/**
 * Adds straight to the target what the program first sums in a cell and then adds to it, as in {@code target +=
 * normal_lpdf(...)}. The loops that make such sums then need no backward sweep of their own.
 */
public final class MergeSums extends Rewriter {
    private final Accesses accesses;
    private final Map<Variable, Double> factors = new HashMap<>();

    private MergeSums(Block procedure) {
        accesses = new Accesses(procedure);
        List<Node> statements = accesses.of(Variable.TARGET);
        for (Node statement : statements) {
            if (statement.op() != Op.ADD) {
                return;
            }
        }
        statements.forEach(statement -> absorb(statement, 1));
    }

    public static Block apply(Block procedure) {
        return new MergeSums(procedure).rewrite(procedure);
    }

    private void absorb(Node statement, double factor) {
        for (Summand term : Summand.of(statement, accesses)) {
            Node read = term.value();
            if (read.op() == Op.READ && read.home() == statement.home() && isWholeSum(read)) {
                factors.put(read.variable(), factor * term.factor());
                accesses.writesOf(read.variable()).forEach(write -> absorb(write, factor * term.factor()));
            }
        }
    }

    /** Whether the cell is set once in the read's block, then only added to, then read once for one use. */
    private boolean isWholeSum(Node read) {
        List<Node> all = accesses.of(read.variable());
        Node first = all.get(0);
        boolean whole = !read.variable().isBuffer()
                && accesses.usersOf(read).size() == 1
                && first.op() == Op.WRITE
                && first.home() == read.home()
                && all.get(all.size() - 1) == read;
        for (int i = 1; whole && i < all.size() - 1; i++) {
            whole = all.get(i).op() == Op.ADD;
        }
        return whole;
    }

    @Override
    protected void visit(Node node) {
        Double factor = node.hasVariable() ? factors.get(node.variable()) : null;
        if (factor == null) {
            super.visit(node);
        } else if (node.op() == Op.READ) {
            map(node, Node.of(0.0));
        } else {
            builder.add(Variable.TARGET, value(node.value()).times(factor));
        }
    }
}
