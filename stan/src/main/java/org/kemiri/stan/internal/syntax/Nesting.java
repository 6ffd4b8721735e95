package org.kemiri.stan.internal.syntax;

import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.Span;

/** Bounds the depth of a recursion, so that no stage that walks the tree can exhaust the stack. */
public final class Nesting {
    public static final int LIMIT = 200;

    private int depth;

    public void enter(Span span) {
        if (++depth > LIMIT) {
            throw Diagnostic.error(
                    span,
                    "statements and expressions nest more than "
                            + LIMIT
                            + " levels deep here\nGive parts of the expression names, or use a loop.");
        }
    }

    public void leave() {
        depth--;
    }
}
