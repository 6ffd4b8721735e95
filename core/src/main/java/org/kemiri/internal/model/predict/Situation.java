package org.kemiri.internal.model.predict;

import java.util.Set;

/**
 * All that the programs of a prediction depend on, apart from the numbers.
 *
 * @param given the containers that the new data holds
 * @param absent the data that neither it nor the fit can supply
 * @param replaced the axes of rows that it gives
 * @param changed the axes that have positions which the fit had not
 * @param remembered the keys of the summaries that the fit kept
 * @param single if there is one new row, the axes that have one position. Their loops would cost more than their work
 */
record Situation(
        Set<String> given,
        Set<String> absent,
        Set<String> replaced,
        Set<String> changed,
        Set<String> remembered,
        Set<String> single) {
    /** The data of the fit itself. */
    static final Situation FITTED = new Situation(Set.of(), Set.of(), Set.of(), Set.of(), Set.of(), Set.of());
}
