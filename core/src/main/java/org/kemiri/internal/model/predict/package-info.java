/** Runs a model at the draws of a fit, on the fitted data or on new rows and groups. */
@NullMarked
package org.kemiri.internal.model.predict;

import org.jspecify.annotations.NullMarked;
