/** Shows how time and memory grow with the job, and that long use leaks nothing. */
@NullMarked
package org.kemiri.benchmarks.scale;

import org.jspecify.annotations.NullMarked;
