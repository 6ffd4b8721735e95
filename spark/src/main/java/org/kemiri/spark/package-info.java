/** Runs the simulations of {@code kemiri sbc} as Spark tasks. */
@NullMarked
package org.kemiri.spark;

import org.jspecify.annotations.NullMarked;
