/** Learning the step size and the metric during warm-up. Not part of the API. */
@NullMarked
package org.kemiri.sampler.internal.adapt;

import org.jspecify.annotations.NullMarked;
