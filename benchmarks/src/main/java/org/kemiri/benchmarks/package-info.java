/** JMH benchmarks, and the guard that compares the hot ones between two builds. */
@NullMarked
package org.kemiri.benchmarks;

import org.jspecify.annotations.NullMarked;
