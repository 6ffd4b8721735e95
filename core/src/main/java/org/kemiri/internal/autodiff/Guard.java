package org.kemiri.internal.autodiff;

import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Node;

/**
 * The selections under which a value reaches the result. Outside them its adjoint is 0 and its derivatives may be NaN,
 * so unless the guard is {@link #ALWAYS} the chain rule must use a product in which 0 wins.
 */
final class Guard {
    static final Guard ALWAYS = new Guard(null, null, true);
    static final Guard SOMETIMES = ALWAYS.and(null, true);

    private final Guard parent;
    private final @Nullable Node condition;
    private final boolean side;
    private final int depth;

    private Guard(@Nullable Guard parent, @Nullable Node condition, boolean side) {
        this.parent = parent == null ? this : parent;
        this.condition = condition;
        this.side = side;
        depth = parent == null ? 0 : parent.depth + 1;
    }

    /** @param condition null if it is not known */
    Guard and(@Nullable Node condition, boolean side) {
        return new Guard(this, condition, side);
    }

    /** A guard that is {@link #ALWAYS} only if one of the two always holds. */
    Guard or(Guard other) {
        Guard mine = this;
        Guard theirs = other;
        while (mine != theirs) {
            if (mine.depth >= theirs.depth) {
                mine = mine.parent;
            } else {
                theirs = theirs.parent;
            }
        }
        boolean siblings = parent == other.parent && condition != null && condition == other.condition;
        if (mine == this || mine == other || (siblings && side != other.side)) {
            return mine;
        }
        return siblings ? this : mine.and(null, true);
    }
}
