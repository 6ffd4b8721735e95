package org.kemiri.internal.nest;

import java.util.List;
import java.util.Map;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Variable;

/** A pass that first runs a density's data-only work, to learn what suits the data. */
public interface Survey {
    /** The shared integers that {@link #procedure} sets. With none, there is nothing to do. */
    List<Variable> findings();

    Block procedure();

    /** The density, rewritten for those findings that are small and not negative. */
    Block apply(Map<Variable, Integer> found);
}
