/** The graph behind a Java model, and the procedures that are emitted from it. */
@NullMarked
package org.kemiri.internal.dsl;

import org.jspecify.annotations.NullMarked;
