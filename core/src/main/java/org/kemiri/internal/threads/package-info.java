/** Shares a gradient's long loops between threads, in chunks that the data alone fix. */
@NullMarked
package org.kemiri.internal.threads;

import org.jspecify.annotations.NullMarked;
