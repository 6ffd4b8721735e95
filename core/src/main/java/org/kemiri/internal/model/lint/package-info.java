/** Pedantic warnings: likely mistakes that the text of a program shows without any data. */
@NullMarked
package org.kemiri.internal.model.lint;

import org.jspecify.annotations.NullMarked;
