/** The parts of NUTS and HMC that your own code can replace. */
@NullMarked
package org.kemiri.sampler.parts;

import org.jspecify.annotations.NullMarked;
