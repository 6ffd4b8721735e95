package org.kemiri.sampler;

import java.util.Arrays;
import java.util.function.DoublePredicate;
import org.kemiri.sampler.internal.Require;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.internal.diagnose.Ordering;
import org.kemiri.util.internal.Decimals;

/** The draws of one number. Immutable. Figures that the draws cannot support are NaN. */
public final class RealDraws {
    final double[] values;
    private final int chains;

    RealDraws(double[] values, int chains) {
        this.values = values;
        this.chains = chains;
    }

    /** The number of draws, over all chains. */
    public int size() {
        return values.length;
    }

    /** @param draw counted from 0, with the chains end to end */
    public double get(int draw) {
        return values[draw];
    }

    /** A copy of the draws, chain after chain. */
    public double[] toArray() {
        return values.clone();
    }

    /** A copy of the draws with a row for each chain, as {@link Convergence} takes them. */
    public double[][] byChain() {
        int length = values.length / chains;
        double[][] rows = new double[chains][];
        Arrays.setAll(rows, chain -> Arrays.copyOfRange(values, chain * length, (chain + 1) * length));
        return rows;
    }

    public double mean() {
        return Vectors.mean(values, 0, values.length);
    }

    /** The sample standard deviation; NaN with fewer than two draws. */
    public double sd() {
        return values.length < 2 ? Double.NaN : Math.sqrt(Vectors.variance(values, 0, values.length));
    }

    public double median() {
        return quantile(0.5);
    }

    /** Interpolates between the nearest draws, as R's default does. */
    public double quantile(double probability) {
        return new Ordering(values).quantile(checked(probability));
    }

    /** The central interval that holds the given share of the draws. */
    public Interval interval(double probability) {
        Ordering ordering = new Ordering(values);
        double tail = (1 - checked(probability)) / 2;
        return new Interval(ordering.quantile(tail), ordering.quantile(1 - tail));
    }

    /** The share of draws for which {@code event} holds. */
    public double probability(DoublePredicate event) {
        return (double) Arrays.stream(values).filter(event).count() / values.length;
    }

    @Override
    public String toString() {
        return Decimals.estimate(mean(), 4) + " (sd " + Decimals.estimate(sd(), 4) + ")";
    }

    private static double checked(double probability) {
        return Require.that(probability >= 0 && probability <= 1, probability, "a probability", "from 0 to 1");
    }
}
