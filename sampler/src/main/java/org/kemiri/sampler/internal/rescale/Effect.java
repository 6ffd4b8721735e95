package org.kemiri.sampler.internal.rescale;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.sampler.internal.map.Affine;
import org.kemiri.sampler.internal.map.Scale;

/**
 * A coordinate whose prior has a location, and a spread that other coordinates set.
 *
 * @param scales the factors of its prior sd
 * @param precision of its prior at the reference point
 * @param location null if the model holds it non-centred
 */
record Effect(
        int coordinate,
        List<Scale> scales,
        double precision,
        @Nullable Affine location) {
    Effect scaledBy(Scale another) {
        List<Scale> all = new ArrayList<>(scales);
        all.add(another);
        return new Effect(coordinate, all, precision, location);
    }
}
