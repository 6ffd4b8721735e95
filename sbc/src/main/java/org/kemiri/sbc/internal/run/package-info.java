/** One calibration run: simulating data, fitting them and ranking the true values. */
@NullMarked
package org.kemiri.sbc.internal.run;

import org.jspecify.annotations.NullMarked;
