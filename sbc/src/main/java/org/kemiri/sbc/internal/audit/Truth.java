package org.kemiri.sbc.internal.audit;

import org.kemiri.Values;

/**
 * One draw of the generator that meets the model's declarations.
 *
 * @param data as the model has bound them
 * @param values the parameters that have true values
 * @param rounding the relative error of its reals
 */
record Truth(Values data, Values values, long bindSeed, double rounding) {}
