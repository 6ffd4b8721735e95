/** The binary encoding of saved fits. */
@NullMarked
package org.kemiri.sampler.internal.store;

import org.jspecify.annotations.NullMarked;
