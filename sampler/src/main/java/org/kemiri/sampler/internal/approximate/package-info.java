/** Normal approximations to a posterior, and the searches for them. Not part of the API. */
@NullMarked
package org.kemiri.sampler.internal.approximate;

import org.jspecify.annotations.NullMarked;
