/**
 * Special functions on doubles. Each is total, because compiled code may evaluate it speculatively:
 * outside its domain it returns NaN, and it never throws, allocates or loops without bound.
 */
@NullMarked
package org.kemiri.internal.math;

import org.jspecify.annotations.NullMarked;
