/** Maps between constrained values and unconstrained coordinates, the same as Stan's. */
@NullMarked
package org.kemiri.internal.transform;

import org.jspecify.annotations.NullMarked;
