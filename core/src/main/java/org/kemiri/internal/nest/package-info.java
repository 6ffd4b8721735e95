/** Turns nests of short or ragged loops, and recursions, into long flat loops. */
@NullMarked
package org.kemiri.internal.nest;

import org.jspecify.annotations.NullMarked;
