/** The table of built-in functions, which go by their names in Stan: signatures, and the mathematics that each one is. */
@NullMarked
package org.kemiri.internal.model.builtin;

import org.jspecify.annotations.NullMarked;
