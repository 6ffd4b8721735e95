/** Turns a checked Stan program into the IR's procedures. */
@NullMarked
package org.kemiri.stan.internal.lower;

import org.jspecify.annotations.NullMarked;
