/** The API's programs, posteriors and tables, on the compiler. */
@NullMarked
package org.kemiri.internal.program;

import org.jspecify.annotations.NullMarked;
