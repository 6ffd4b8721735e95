/** Simulation-based calibration, the test ladder, and assertions for unit tests. */
@NullMarked
package org.kemiri.sbc;

import org.jspecify.annotations.NullMarked;
