package org.kemiri;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.spi.Language.Rule;

/** Like {@link CustomContinuous}, for integers. Tails that are not given come from adding up the probabilities. */
public abstract non-sealed class CustomDiscrete extends Discrete {
    private final CustomParts parts = new CustomParts();

    protected CustomDiscrete() {}

    /** The log probability of {@code y}, with all its constants. It need only hold within the support. */
    protected abstract Real logDensity(Real y);

    /** The least value; by default, 0. */
    protected Real lower() {
        return ModelFunctions.constant(0);
    }

    /** The greatest value; by default, infinity. */
    protected Real upper() {
        return ModelFunctions.constant(Double.POSITIVE_INFINITY);
    }

    /** The log probability of a value up to {@code y}, or null. Either tail gives the other. */
    protected @Nullable Real logCdf(Real y) {
        return null;
    }

    /** The log probability of a value above {@code y}, or null. */
    protected @Nullable Real logCcdf(Real y) {
        return null;
    }

    /** A draw, as a formula of {@link #random} draws from other distributions; or null. */
    protected @Nullable Real draw() {
        return null;
    }

    /** Within {@link #draw}: a new draw from another distribution. */
    protected final Real random(Distribution<?> from) {
        return parts.random(from);
    }

    /** Rejects arguments for which the condition is 0. The wording follows "requires that". */
    protected final void require(Real condition, String wording) {
        parts.require(condition, wording);
    }

    @Override
    final Rule rule() {
        return parts.rule(
                getClass(), true, y -> Arrays.asList(logDensity(y), lower(), upper(), logCdf(y), logCcdf(y), draw()));
    }
}
