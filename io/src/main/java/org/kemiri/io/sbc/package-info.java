/** The files of a calibration run: its journal, ranks, reports and stored data sets. */
@NullMarked
package org.kemiri.io.sbc;

import org.jspecify.annotations.NullMarked;
