/** Runs procedures: their storage, their calls, and the interpreter. */
@NullMarked
package org.kemiri.internal.runtime;

import org.jspecify.annotations.NullMarked;
