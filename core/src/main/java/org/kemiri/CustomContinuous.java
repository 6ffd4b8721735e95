package org.kemiri;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.spi.Language.Rule;

/**
 * A distribution of real numbers that you give by its log density. It works wherever a built-in one does.
 *
 * <pre>{@code
 * final class Lomax extends CustomContinuous {
 *     private final Real shape;
 *
 *     Lomax(Expr shape) {
 *         this.shape = current(shape); // a vector gives each observation its own
 *     }
 *
 *     protected Real lower() { return constant(0); }
 *     protected Real logDensity(Real y) { return shape.log().minus(shape.plus(1).times(y.log1p())); }
 * }
 * }</pre>
 *
 * <p>The methods run on symbols as the model is constructed, and their formulas are compiled. The tails and the draw are
 * optional: without them, the density is integrated numerically when they are needed, which is far slower.
 */
public abstract non-sealed class CustomContinuous extends Continuous {
    private final CustomParts parts = new CustomParts();

    protected CustomContinuous() {}

    /** With all its constants, so that it integrates to 1. It need only hold within the support. */
    protected abstract Real logDensity(Real y);

    /** The lower end of the support; by default, minus infinity. */
    protected Real lower() {
        return ModelFunctions.constant(Double.NEGATIVE_INFINITY);
    }

    /** The upper end of the support; by default, infinity. */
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

    /** Rejects arguments for which the condition is 0. The wording completes "Lomax requires that". */
    protected final void require(Real condition, String wording) {
        parts.require(condition, wording);
    }

    @Override
    final Rule rule() {
        return parts.rule(
                getClass(), false, y -> Arrays.asList(logDensity(y), lower(), upper(), logCdf(y), logCcdf(y), draw()));
    }
}
