/** Writes Stan CSV. */
@NullMarked
package org.kemiri.io.internal.csv;

import org.jspecify.annotations.NullMarked;
