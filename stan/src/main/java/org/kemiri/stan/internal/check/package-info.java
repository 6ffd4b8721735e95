/** The type checker: from a parsed program to a checked one. */
@NullMarked
package org.kemiri.stan.internal.check;

import org.jspecify.annotations.NullMarked;
