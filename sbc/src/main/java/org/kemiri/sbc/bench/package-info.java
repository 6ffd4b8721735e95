/** The sampler bench: whether a change made a sampler better, and whether it is still right. */
@NullMarked
package org.kemiri.sbc.bench;

import org.jspecify.annotations.NullMarked;
