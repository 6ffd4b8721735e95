package org.kemiri.sampler;

import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.kemiri.DataException;
import org.kemiri.InitializationException;
import org.kemiri.LogDensity;
import org.kemiri.Target;
import org.kemiri.Values;
import org.kemiri.sampler.internal.Require;
import org.kemiri.sampler.internal.optimize.Iterate;

/** Where a chain or an optimiser starts. Immutable. */
public final class Init {
    private static final int ATTEMPTS = 100;
    private static final Init RANDOM = new Init(2, Values.empty(), null);

    private final double radius;
    private final Values parameters;
    private final double @Nullable [] position;

    private Init(double radius, Values parameters, double @Nullable [] position) {
        this.radius = radius;
        this.parameters = parameters;
        this.position = position;
    }

    /** Each unconstrained coordinate uniform between -2 and 2. */
    public static Init random() {
        return RANDOM;
    }

    /** Each unconstrained coordinate uniform within {@code radius} of zero. */
    public static Init within(double radius) {
        return new Init(Require.nonNegative(radius, "the radius of initial values"), Values.empty(), null);
    }

    /**
     * The given values of parameters, on their own scale. The rest are {@linkplain #random random}. Values of the
     * model's other variables may come with them, as in a draw; any other name is an error when the chain starts.
     */
    public static Init of(Values parameters) {
        return new Init(RANDOM.radius, parameters, null);
    }

    /** A point of unconstrained space. */
    public static Init at(double... position) {
        return new Init(0, Values.empty(), position.clone());
    }

    /** The best of the first {@code candidates} usable points. */
    Iterate find(Target target, LogDensity density, int candidates, RandomGenerator rng) {
        InitialNames.check(parameters.names(), target);
        Iterate best = null;
        double[] previous = null;
        int attempts = 0;
        for (int usable = 0; usable < candidates && attempts < ATTEMPTS; attempts++) {
            double[] point = propose(target, rng);
            if (Arrays.equals(point, previous)) {
                break;
            }
            previous = point;
            Iterate candidate = Iterate.at(point, density);
            if (candidate.isFinite()) {
                usable++;
                best = best == null || candidate.logDensity() > best.logDensity() ? candidate : best;
            }
        }
        if (best == null) {
            throw failure(target, density, Objects.requireNonNull(previous), attempts);
        }
        return best;
    }

    private double[] propose(Target target, RandomGenerator rng) {
        double[] point = position == null ? new double[target.dimension()] : position.clone();
        for (int i = 0; radius > 0 && i < point.length; i++) {
            point[i] = radius * (2 * rng.nextDouble() - 1);
        }
        point = parameters.names().isEmpty() ? point : target.unconstrain(parameters, point);
        if (point.length != target.dimension()) {
            throw new DataException("the starting point has " + point.length + " coordinates, but " + target.name()
                    + " has " + target.dimension());
        }
        return point;
    }

    private static InitializationException failure(Target target, LogDensity density, double[] point, int attempts) {
        double[] gradient = new double[point.length];
        double logDensity = density.evaluate(point, gradient);
        boolean finite = Double.isFinite(logDensity);
        int coordinate = 0;
        while (coordinate < gradient.length - 1 && Double.isFinite(gradient[coordinate])) {
            coordinate++;
        }
        String cause = finite
                ? target.explainGradient(point)
                        .orElse("The derivative in unconstrained coordinate " + (coordinate + 1) + " is "
                                + gradient[coordinate] + ".")
                : target.explain(point).orElse("The log density is " + logDensity + ".");
        Optional<String> datum = finite ? Optional.empty() : target.blameData(point);
        if (datum.isPresent()) {
            return new InitializationException(
                    datum.get() + ", which " + target.name()
                            + " does not allow: correct or remove that value, or use a distribution that covers it"
                            + "\n  " + cause.replace("\n", "\n  ")
                            + "\n  If the parameters decide which values are allowed, bound them or give other initial values.");
        }
        return new InitializationException(target.name() + " has no finite " + (finite ? "gradient" : "log density")
                + (attempts == 1 ? " at its starting point" : " at any of " + attempts + " starting points")
                + "\n  " + cause.replace("\n", "\n  ")
                + "\n  Check the data and each parameter's bounds, or give other initial values.");
    }
}
