/** Finds which coordinates set the scale of which others, from gradients alone, and builds the map that undoes it. */
@NullMarked
package org.kemiri.sampler.internal.rescale;

import org.jspecify.annotations.NullMarked;
