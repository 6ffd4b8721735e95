/** What the sampler's packages share. Not part of the API. */
@NullMarked
package org.kemiri.sampler.internal;

import org.jspecify.annotations.NullMarked;
