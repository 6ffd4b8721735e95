/** Reverse-mode differentiation, from IR to IR. */
@NullMarked
package org.kemiri.internal.autodiff;

import org.jspecify.annotations.NullMarked;
