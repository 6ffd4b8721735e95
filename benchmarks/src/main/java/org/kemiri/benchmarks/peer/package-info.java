/** Kemiri beside CmdStan, each as a process. */
@NullMarked
package org.kemiri.benchmarks.peer;

import org.jspecify.annotations.NullMarked;
