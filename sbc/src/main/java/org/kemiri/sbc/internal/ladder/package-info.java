/** The rungs of the test ladder below calibration, and the comparison with a golden summary. */
@NullMarked
package org.kemiri.sbc.internal.ladder;

import org.jspecify.annotations.NullMarked;
