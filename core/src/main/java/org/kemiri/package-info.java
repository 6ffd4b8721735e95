/** Models, their data, and the log densities that they compile to. */
@NullMarked
package org.kemiri;

import org.jspecify.annotations.NullMarked;
