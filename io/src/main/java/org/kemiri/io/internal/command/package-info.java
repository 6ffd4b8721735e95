/** Files that only the command line reads or writes. */
@NullMarked
package org.kemiri.io.internal.command;

import org.jspecify.annotations.NullMarked;
