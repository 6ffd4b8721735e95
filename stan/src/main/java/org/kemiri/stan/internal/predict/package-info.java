/** Runs a Stan program at the draws of a fit, on the fitted data or on new rows and groups. */
@NullMarked
package org.kemiri.stan.internal.predict;

import org.jspecify.annotations.NullMarked;
