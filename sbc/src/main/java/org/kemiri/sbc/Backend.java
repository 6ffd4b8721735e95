package org.kemiri.sbc;

import java.util.Iterator;
import java.util.random.RandomGenerator;
import org.kemiri.Values;

/** Any way of turning data into posterior draws, such as a Gibbs sampler, to calibrate in place of Kemiri's own. */
@FunctionalInterface
public interface Backend {
    /**
     * The draws of one warmed-up chain, each holding every parameter. Calibration thins them, and takes
     * more from a chain that mixes slowly, so the iterator is best endless. It may be called from several
     * threads at once, and must take all of its randomness from {@code rng}. If it throws, that fit
     * counts as failed.
     */
    Iterator<Values> sample(Values data, RandomGenerator rng);
}
