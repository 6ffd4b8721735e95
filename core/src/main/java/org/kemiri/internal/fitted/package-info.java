/** What the sampler and the files know of prediction. */
@NullMarked
package org.kemiri.internal.fitted;

import org.jspecify.annotations.NullMarked;
