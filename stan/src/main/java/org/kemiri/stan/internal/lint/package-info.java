/** Pedantic warnings: likely mistakes that the text of a program shows without any data. */
@NullMarked
package org.kemiri.stan.internal.lint;

import org.jspecify.annotations.NullMarked;
