package org.kemiri.internal.program;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.kemiri.LogDensity;

/**
 * Draws from a prior that has no forward order, by plain HMC that shares no code with the samplers under test. Pilot
 * chains find a metric, a step size and how soon a chain forgets its state. Each draw then runs a chain of its own from
 * one of their states, for several times as long. Immutable.
 */
final class PriorChain implements BlockPrior {
    private static final int CHAINS = 16;
    private static final int[] TUNING_ROUNDS = {8, 8, 16, 32, 64};
    private static final int TRIAL = 256;
    static final int LARGEST_DENSE = 200;
    private static final int MOST_STEPS = 256;
    private static final int START_ATTEMPTS = 100;
    private static final double ACCEPTANCE = 0.92;

    /** A chain has forgotten its state at the lag where no correlation is above this. Its noise is about 0.02. */
    private static final double FORGOTTEN = 0.1;

    private static final int LONGEST_LAG = 32;
    private static final int LAGS_PER_DRAW = 8;

    /** A trajectory has diverged if its energy rises this far. More than a few mean a region that is out of reach. */
    private static final double DIVERGENCE = 100;

    private static final int MOST_DIVERGENCES = 4;

    private final int dimension;

    /** Row by row, the lower Cholesky factor of the covariance. A row of one element is just its diagonal. */
    private double[][] factor;

    private double stepSize = 0.1;
    private double[][] states = {};
    private int iterations;

    private PriorChain(int dimension) {
        this.dimension = dimension;
        factor = new double[dimension][];
        Arrays.fill(factor, new double[] {1});
    }

    /** Empty if the pilot chains find no start, diverge or do not mix. */
    static Optional<PriorChain> tune(LogDensity density, int dimension) {
        var chain = new PriorChain(dimension);
        var rng = new SplittableRandom(0);
        List<Walker> walkers = new ArrayList<>();
        for (int attempt = 0; walkers.size() < CHAINS && attempt < CHAINS * START_ATTEMPTS; attempt++) {
            Walker walker =
                    chain.new Walker(density, rng.doubles(dimension, -2, 2).toArray());
            if (Double.isFinite(walker.logDensity)) {
                walkers.add(walker);
            }
        }
        if (walkers.size() < CHAINS) {
            return Optional.empty();
        }
        for (int length : TUNING_ROUNDS) {
            double[][] visited = chain.run(walkers, length, true, rng);
            chain.fitMetric(Arrays.copyOfRange(visited, visited.length / 2, visited.length));
        }
        chain.run(walkers, TUNING_ROUNDS[3], true, rng);
        walkers.forEach(walker -> walker.divergences = 0);
        chain.states = chain.run(walkers, TRIAL, false, rng);
        int lag = chain.memory();
        chain.iterations = LAGS_PER_DRAW * lag;
        boolean diverges =
                walkers.stream().mapToInt(walker -> walker.divergences).sum() > MOST_DIVERGENCES;
        return lag > LONGEST_LAG || diverges ? Optional.empty() : Optional.of(chain);
    }

    @Override
    public double[] draw(LogDensity density, RandomGenerator rng) {
        var walker = new Walker(density, Arrays.copyOf(states[rng.nextInt(states.length)], dimension));
        for (int i = 0; i < iterations; i++) {
            walker.advance(rng);
        }
        return walker.position;
    }

    /** The states, with the chains taking turns. Each ends with its log density. */
    private double[][] run(List<Walker> walkers, int length, boolean adapts, RandomGenerator rng) {
        double[][] visited = new double[length * CHAINS][];
        for (int i = 0; i < visited.length; i++) {
            Walker walker = walkers.get(i % CHAINS);
            double acceptance = walker.advance(rng);
            if (adapts) {
                stepSize = Math.min(1, stepSize * Math.exp(2 * (acceptance - ACCEPTANCE) / Math.sqrt(i + 1.0)));
            }
            visited[i] = Arrays.copyOf(walker.position, dimension + 1);
            visited[i][dimension] = walker.logDensity;
        }
        return visited;
    }

    /** Correlations count only if there are states enough to estimate them. */
    private void fitMetric(double[][] visited) {
        boolean isDense = dimension <= LARGEST_DENSE && visited.length >= 2 * dimension;
        double[] means = new double[dimension];
        Arrays.setAll(
                means,
                i -> Arrays.stream(visited)
                        .mapToDouble(state -> state[i])
                        .average()
                        .orElseThrow());
        double[][] lower = new double[dimension][];
        for (int i = 0; i < dimension; i++) {
            lower[i] = new double[isDense ? i + 1 : 1];
            int first = i + 1 - lower[i].length;
            for (int j = first; j <= i; j++) {
                double sum = 0;
                for (double[] state : visited) {
                    sum += (state[i] - means[i]) * (state[j] - means[j]) / visited.length;
                }
                double floor = 1e-10 * sum + Double.MIN_NORMAL;
                for (int k = first; k < j; k++) {
                    sum -= lower[i][k] * lower[j][k];
                }
                lower[i][j - first] = j < i ? sum / lower[j][j] : Math.sqrt(Math.max(sum, floor));
            }
        }
        factor = lower;
    }

    /**
     * The least lag, a power of 2, at which the ranks of every column, and their distances from the middle, are no longer
     * correlated. Ranks are over all the chains, so chains that stay apart stay correlated.
     */
    private int memory() {
        int lag = 2;
        for (int column = 0; column <= dimension; column++) {
            int chosen = column;
            double[] values =
                    Arrays.stream(states).mapToDouble(state -> state[chosen]).toArray();
            double[] sorted = Arrays.stream(values).sorted().toArray();
            double[] ranks = Arrays.stream(values)
                    .map(value -> Arrays.binarySearch(sorted, value) / (double) sorted.length - 0.5)
                    .toArray();
            double[] distances =
                    Arrays.stream(ranks).map(rank -> 2 * Math.abs(rank) - 0.5).toArray();
            while (lag <= LONGEST_LAG && Math.max(correlation(ranks, lag), correlation(distances, lag)) > FORGOTTEN) {
                lag *= 2;
            }
        }
        return lag;
    }

    /** Of values that are uniform between -1/2 and 1/2. */
    private static double correlation(double[] values, int lag) {
        int shift = lag * CHAINS;
        double sum = 0;
        for (int i = shift; i < values.length; i++) {
            sum += values[i] * values[i - shift];
        }
        return 12 * sum / (values.length - shift);
    }

    private final class Walker {
        private final LogDensity density;
        private double[] position;
        private double[] gradient = new double[dimension];
        private double logDensity;
        private int divergences;

        Walker(LogDensity density, double[] position) {
            this.density = density;
            this.position = position;
            logDensity = density.evaluate(position, gradient);
        }

        /** One trajectory, of up to half a period of a standard normal. Gives its chance of acceptance. */
        double advance(RandomGenerator rng) {
            double step = stepSize * rng.nextDouble(0.5, 1);
            int steps = 1 + rng.nextInt((int) Math.min(MOST_STEPS, Math.ceil(Math.PI / step)));
            double[] next = position.clone();
            double[] slope = gradient.clone();
            double[] momentum = new double[dimension];
            Arrays.setAll(momentum, i -> rng.nextGaussian());
            double before = kinetic(momentum) - logDensity;
            double reached = logDensity;
            for (int i = 0; i < steps && Double.isFinite(reached); i++) {
                kick(momentum, slope, i == 0 ? step / 2 : step);
                drift(next, momentum, step);
                reached = density.evaluate(next, slope);
            }
            kick(momentum, slope, step / 2);
            double error = kinetic(momentum) - reached - before;
            divergences += error < DIVERGENCE ? 0 : 1;
            double acceptance = Double.isFinite(error) ? Math.min(1, Math.exp(-error)) : 0;
            if (rng.nextDouble() < acceptance) {
                position = next;
                gradient = slope;
                logDensity = reached;
            }
            return acceptance;
        }

        private double kinetic(double[] momentum) {
            double sum = 0;
            for (double p : momentum) {
                sum += p * p / 2;
            }
            return sum;
        }

        private void kick(double[] momentum, double[] slope, double step) {
            for (int i = 0; i < dimension; i++) {
                double[] row = factor[i];
                for (int k = 0, first = i + 1 - row.length; k < row.length; k++) {
                    momentum[first + k] += step * slope[i] * row[k];
                }
            }
        }

        private void drift(double[] point, double[] momentum, double step) {
            for (int i = 0; i < dimension; i++) {
                double[] row = factor[i];
                for (int k = 0, first = i + 1 - row.length; k < row.length; k++) {
                    point[i] += step * row[k] * momentum[first + k];
                }
            }
        }
    }
}
