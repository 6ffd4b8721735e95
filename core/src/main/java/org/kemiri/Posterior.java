package org.kemiri;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;

/** A program bound to data. Immutable and safe to share between threads. */
public abstract class Posterior implements Target {
    /** For Kemiri alone. */
    protected Posterior() {}

    public abstract Program program();

    /** What was given to {@code bind}, for a Stan program's transformed data. */
    public abstract long seed();

    /** The data as bound, with inferred sizes. */
    public abstract Values data();

    @Override
    public abstract Layout coordinates();

    /** The density without the log Jacobians of the constraints: the one whose mode is the constrained posterior's. */
    public abstract Posterior withoutJacobian();

    /** Tells {@code listener} why a recorder left part of a row NaN, on the recorder's thread. */
    public abstract Posterior onRejection(Consumer<String> listener);

    /** The same posterior with no optimisation and no generated code: a slow second opinion on the compiler. */
    public abstract Posterior interpreted();

    /**
     * For a {@linkplain Program#generator derived generator}: about what share of draws the model rejects and where,
     * unless that is under 5%. Declared bounds and truncations do not count. It takes up to 200 trial draws.
     */
    public abstract Optional<String> describeRedraws();

    /** The log density at an unconstrained point, for one thread. With no gradient to find, it can be quicker. */
    public abstract ToDoubleFunction<double[]> newLogDensityValue();
}
