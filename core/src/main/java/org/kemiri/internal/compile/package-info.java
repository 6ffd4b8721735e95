/** The order of the passes, and what a program caches. */
@NullMarked
package org.kemiri.internal.compile;

import org.jspecify.annotations.NullMarked;
