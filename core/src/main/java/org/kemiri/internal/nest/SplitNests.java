package org.kemiri.internal.nest;

import java.util.Set;
import org.kemiri.internal.analysis.Accesses;
import org.kemiri.internal.analysis.BindingTimes;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Rewriter;
import org.kemiri.internal.ir.Variable;

/**
 * Replaces each chosen nest by its data-only work, which notes what the rest will need, and then a flat loop for each
 * part of each {@link Level}. Staging later moves the first to bind time, with all the index arithmetic of the others.
 */
final class SplitNests extends Rewriter {
    private final Accesses accesses;
    private final BindingTimes times;
    private final Set<Node> flattened;

    private SplitNests(Accesses accesses, BindingTimes times, Set<Node> flattened) {
        this.accesses = accesses;
        this.times = times;
        this.flattened = flattened;
    }

    static Block apply(Block density, Accesses accesses, BindingTimes times, Set<Node> flattened) {
        return new SplitNests(accesses, times, flattened).rewrite(density);
    }

    @Override
    protected void visit(Node node) {
        Nest nest = flattened.contains(node) && node.home().loopDepth() == 0 ? new Nest(node, accesses, times) : null;
        Level level = nest == null ? null : Level.of(nest, flattened).orElse(null);
        if (nest == null || level == null) {
            super.visit(node);
            return;
        }
        Notes notes = new Notes(nest, level);
        // The first emission is thrown away: it teaches the notes what later parts need of earlier ones.
        Builder draft = new Builder();
        new FlatLoops(draft, nest, notes, old -> draft.get(Variable.cell("outside", old.type()))).emit(level);
        new FlatLoops(builder, nest, notes, this::value).emit(level);
    }
}
