/** The table of Stan's built-in functions: names and signatures, and which of core's mathematics each one is. */
@NullMarked
package org.kemiri.stan.internal.library;

import org.jspecify.annotations.NullMarked;
