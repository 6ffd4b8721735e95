package org.kemiri.sbc.bench;

import java.util.List;
import java.util.function.LongFunction;

/**
 * One side of a comparison, which may run anywhere: in another JVM on another version, say.
 *
 * @param trials for a seed, a trial of each model in order, as {@link Bench#measure} gives them
 */
public record Contender(String name, LongFunction<List<Trial>> trials) {}
