package org.kemiri.internal.analysis;

import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Node;

/** An index as a base plus a constant. A constant index, and a cell's missing one, have no base. */
public record Address(@Nullable Node base, int offset) {
    public static Address of(@Nullable Node index) {
        if (index == null || index.isConstant()) {
            return new Address(null, index == null ? 0 : (int) index.constant());
        }
        boolean shifted = index.is(Basic.ADD) && index.input(1).isConstant();
        return shifted ? new Address(index.input(0), (int) index.input(1).constant()) : new Address(index, 0);
    }

    public boolean isSurelyNot(Address other) {
        return base == other.base && offset != other.offset;
    }
}
