package org.kemiri.sbc;

import java.util.random.RandomGenerator;
import org.kemiri.Values;

/**
 * Draws true values from the prior and data from the likelihood, sharing no code with the model. A
 * {@code .java} file given to {@code --generator} holds one of these.
 */
@FunctionalInterface
public interface Generator {
    /**
     * One simulation, named as the model names its parameters and data. It may be called from several
     * threads at once, and must take all of its randomness from {@code rng}.
     *
     * @param design the data that are not simulated. For posterior SBC, a posterior predictive check or a given truth it holds
     *     parameters too, which are then to be used and not drawn
     */
    Values generate(Values design, RandomGenerator rng);
}
