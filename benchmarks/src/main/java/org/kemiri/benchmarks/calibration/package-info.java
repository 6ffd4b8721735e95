/** Measures the calibration harness itself: its false alarms, its bands and its power. */
@NullMarked
package org.kemiri.benchmarks.calibration;

import org.jspecify.annotations.NullMarked;
