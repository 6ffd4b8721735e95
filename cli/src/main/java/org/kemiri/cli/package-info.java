/** The command line: arguments, progress and exit statuses. */
@NullMarked
package org.kemiri.cli;

import org.jspecify.annotations.NullMarked;
