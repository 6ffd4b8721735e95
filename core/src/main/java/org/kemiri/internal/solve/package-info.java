/** Differential equations, roots and integrals of compiled functions, with their derivatives. */
@NullMarked
package org.kemiri.internal.solve;

import org.jspecify.annotations.NullMarked;
