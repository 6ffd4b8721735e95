package org.kemiri.sbc.internal.audit;

import org.kemiri.Values;

/**
 * One draw of the generator that meets the model's declarations.
 *
 * @param data as the model has bound them
 * @param values the parameters that have true values
 */
record Truth(Values data, Values values, long bindSeed) {}
