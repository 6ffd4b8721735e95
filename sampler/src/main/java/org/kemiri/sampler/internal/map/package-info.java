/** Maps of coordinates, each with its inverse and its adjoint. */
@NullMarked
package org.kemiri.sampler.internal.map;

import org.jspecify.annotations.NullMarked;
