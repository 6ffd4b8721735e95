/** Holds a generator's draws against each statement of a model, with no fit. */
@NullMarked
package org.kemiri.sbc.internal.audit;

import org.jspecify.annotations.NullMarked;
