/** The graph behind a Java model, and the procedures that are emitted from it. */
@NullMarked
package org.kemiri.internal.model;

import org.jspecify.annotations.NullMarked;
