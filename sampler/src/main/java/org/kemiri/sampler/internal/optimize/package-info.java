/** The parts of L-BFGS. Not part of the API. */
@NullMarked
package org.kemiri.sampler.internal.optimize;

import org.jspecify.annotations.NullMarked;
