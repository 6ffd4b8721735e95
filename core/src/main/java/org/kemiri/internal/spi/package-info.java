/** What the API package asks of the rest of core, which lies above it. It names no other type of Kemiri. */
@NullMarked
package org.kemiri.internal.spi;

import org.jspecify.annotations.NullMarked;
