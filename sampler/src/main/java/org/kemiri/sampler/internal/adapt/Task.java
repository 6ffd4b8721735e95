package org.kemiri.sampler.internal.adapt;

import java.util.function.LongSupplier;
import org.kemiri.Layout;

/**
 * What the default warm-up knows of its job.
 *
 * @param variables the parameters to which the coordinates belong
 * @param length the iterations planned
 * @param informed whether the chain was given its first metric
 * @param gradientCost roughly the floating-point operations in a gradient; slow to ask for
 */
public record Task(
        Layout variables, int length, boolean mayGrow, boolean mayThin, boolean informed, LongSupplier gradientCost) {
    int dimension() {
        return variables.width();
    }
}
