package org.kemiri;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/** A distribution to sample: a model bound to data, or a hand-written log density. Safe to share between threads. */
public interface Target {
    /** The significant digits that keep a double whole. */
    int ALL_DIGITS = 17;

    /** The number of unconstrained coordinates. */
    int dimension();

    LogDensity newDensity();

    /** What a draw holds. By default the coordinates themselves, as the vector {@code q}. */
    default Layout layout() {
        return new Layout.Builder()
                .add("q", Layout.Role.PARAMETER, false, List.of(dimension()))
                .build();
    }

    /** The name, free sizes and first position of each parameter's coordinates. By default they are one vector, {@code q}. */
    default Layout coordinates() {
        return new Layout.Builder()
                .add("q", Layout.Role.PARAMETER, false, List.of(dimension()))
                .build();
    }

    default Recorder newRecorder() {
        return (position, rng, row) -> System.arraycopy(position, 0, row, 0, dimension());
    }

    /** The row of one position, in a new array. For many, keep a {@link #newRecorder}. */
    default double[] row(double[] position, RandomGenerator rng) {
        double[] row = new double[layout().width()];
        newRecorder().record(position, rng, row);
        return row;
    }

    /** What to call the target in messages. */
    default String name() {
        return "the target";
    }

    /** Says which statement rejects {@code position}, and with what value, if one does. Slow. */
    default Optional<String> explain(double[] position) {
        return Optional.empty();
    }

    /** For a position with a finite density: names a parameter whose derivative is not finite, and where that arises. Slow. */
    default Optional<String> explainGradient(double[] position) {
        return Optional.empty();
    }

    /** The statement that gives a parameter its distribution, as in {@code model.stan:12, theta ~ normal(mu, tau)}. Slow. */
    default Optional<String> priorOf(String parameter) {
        return Optional.empty();
    }

    /**
     * For a position without a finite density: names an element of the data that is to blame, as in {@code y[3] is NaN},
     * if other values there would give it one. Slow.
     */
    default Optional<String> blameData(double[] position) {
        return Optional.empty();
    }

    /**
     * The position at which the parameters have the given values. Parameters that are not given keep their coordinates
     * in {@code fallback}; other names are ignored.
     *
     * @throws DataException if a value has the wrong size or breaks its constraint
     */
    default double[] unconstrain(Values parameters, double[] fallback) {
        return parameters.find("q").map(NdArray::toDoubles).orElseGet(fallback::clone);
    }

    /**
     * The position of a stored draw, whose numbers kept {@code digits} significant digits. Where that explains why they
     * miss a constraint, they are moved back inside it.
     */
    default double[] unconstrainDraw(Values draw, int digits) {
        return unconstrain(draw, new double[dimension()]);
    }

    /** Roughly the floating-point operations in one gradient. Counted, never timed, so that a seed fixes the draws. */
    default long gradientCost() {
        return 100L * dimension();
    }

    /** A target whose density is written by hand. {@code densities} is called once for each chain. */
    static Target of(int dimension, Supplier<? extends LogDensity> densities) {
        if (dimension < 0) {
            throw new IllegalArgumentException("a dimension cannot be negative, got " + dimension);
        }
        return new Target() {
            @Override
            public int dimension() {
                return dimension;
            }

            @Override
            public LogDensity newDensity() {
                return densities.get();
            }
        };
    }
}
