/** Samplers, chains and their draws, convergence diagnostics, and the optimiser. */
@NullMarked
package org.kemiri.sampler;

import org.jspecify.annotations.NullMarked;
