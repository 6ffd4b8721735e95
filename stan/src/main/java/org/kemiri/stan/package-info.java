/** Reads Stan programs as Kemiri models. */
@NullMarked
package org.kemiri.stan;

import org.jspecify.annotations.NullMarked;
