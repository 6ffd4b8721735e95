/** Convergence statistics, and the problems that they reveal. Not part of the API. */
@NullMarked
package org.kemiri.sampler.internal.diagnose;

import org.jspecify.annotations.NullMarked;
