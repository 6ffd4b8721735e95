/** What the API package asks of the rest of the module, which lies above it. */
@NullMarked
package org.kemiri.sbc.internal.spi;

import org.jspecify.annotations.NullMarked;
