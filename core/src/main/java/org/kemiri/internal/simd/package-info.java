/** Runs loops a block at a time: arithmetic as loops that the JIT vectorises, the rest in shared kernels. */
@NullMarked
package org.kemiri.internal.simd;

import org.jspecify.annotations.NullMarked;
