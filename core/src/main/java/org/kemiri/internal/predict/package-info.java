/** Joins new data to a fit, and runs programs at its draws. It knows a model only by its inputs and its axes. */
@NullMarked
package org.kemiri.internal.predict;

import org.jspecify.annotations.NullMarked;
