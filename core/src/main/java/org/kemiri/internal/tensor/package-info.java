/** Containers of IR values, and the functions on them that both front ends use. */
@NullMarked
package org.kemiri.internal.tensor;

import org.jspecify.annotations.NullMarked;
