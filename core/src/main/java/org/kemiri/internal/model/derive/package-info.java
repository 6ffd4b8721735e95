/** Programs derived from a program: its generator, its likelihood, and the density of its draws. */
@NullMarked
package org.kemiri.internal.model.derive;

import org.jspecify.annotations.NullMarked;
