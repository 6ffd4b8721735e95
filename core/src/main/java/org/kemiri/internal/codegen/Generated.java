package org.kemiri.internal.codegen;

import org.kemiri.internal.runtime.Linked;

/** The superclass of generated procedures. */
abstract class Generated extends Linked {
    static final double[] LANE_NUMBERS = {0, 1, 2, 3, 4, 5, 6, 7};

    /** A new instance whose fields hold {@code links}: buffers, call sites and the context. */
    abstract Generated link(Object[] links);
}
