package org.kemiri.sbc.internal.run;

import org.kemiri.Values;

/**
 * One simulated world.
 *
 * @param data the design, with the simulated data in place
 * @param truth the generator's other outputs, under the model's names
 * @param bindSeed serves random draws in {@code transformed data}
 */
public record Scenario(int number, Values data, Values truth, long bindSeed, int rejections) {}
