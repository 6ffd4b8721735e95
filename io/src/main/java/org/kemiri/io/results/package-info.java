/** Keeps a command from replacing results that are not its own. */
@NullMarked
package org.kemiri.io.results;

import org.jspecify.annotations.NullMarked;
