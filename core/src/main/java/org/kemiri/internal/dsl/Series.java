package org.kemiri.internal.dsl;

import java.util.List;

/** A law whose elements follow one another along an axis, through one number of state. */
public abstract sealed class Series extends ElementLaw permits Markov, Recurrence {
    Series(String name, List<Term> arguments, List<ScalarLaw> parts) {
        super(name, arguments, parts);
    }

    @Override
    final void checkAxes(String variable, List<Axis> axes) {
        if (axes.size() != 1) {
            throw Mistake.of("a series lies along one dim, but " + variable + " has " + axes.size());
        }
        super.checkAxes(variable, axes);
    }
}
