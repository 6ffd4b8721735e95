/** Transformations that make a procedure faster and keep its meaning. */
@NullMarked
package org.kemiri.internal.pass;

import org.jspecify.annotations.NullMarked;
