/** Turns a model tree into the procedures of the IR. */
@NullMarked
package org.kemiri.internal.model.lower;

import org.jspecify.annotations.NullMarked;
