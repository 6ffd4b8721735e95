/** The statistics of rank histograms: tests of uniformity, bands, error sizes and Bayes factors. */
@NullMarked
package org.kemiri.sbc.internal.stats;

import org.jspecify.annotations.NullMarked;
