/** Turns a procedure into a hidden JVM class. */
@NullMarked
package org.kemiri.internal.codegen;

import org.jspecify.annotations.NullMarked;
