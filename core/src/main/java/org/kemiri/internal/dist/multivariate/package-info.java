/** Distributions whose variate or arguments are vectors or matrices, and hidden Markov models. */
@NullMarked
package org.kemiri.internal.dist.multivariate;

import org.jspecify.annotations.NullMarked;
