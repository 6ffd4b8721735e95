/** Shortens a likelihood at bind time, by merging equal rows and factorising sums of squares. */
@NullMarked
package org.kemiri.internal.rows;

import org.jspecify.annotations.NullMarked;
