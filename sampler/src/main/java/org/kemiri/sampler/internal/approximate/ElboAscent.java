package org.kemiri.sampler.internal.approximate;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.kemiri.sampler.internal.Streams;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.internal.optimize.Iterate;

/**
 * Stochastic gradient ascent on the ELBO of a normal (Kucukelbir and others 2017), from a first guess whose root is S. At
 * full rank the root is S L, and the triangle L is learned. For a mean field both factors are diagonal. Steps are taken in
 * the units of the present approximation, and those of the mean also follow the guess's correlations.
 *
 * <p>Each gradient takes z and -z, and leaves out the score of the approximation (Roeder, Wu and Duvenaud 2017). So it has
 * no noise once the approximation equals the target. Results are averages over steps, which removes most of the rest.
 */
public final class ElboAscent {
    private static final int SCALE_DRAWS = 32;
    private static final int SHORT_ROW = 30;

    private final ThreadDensity density;
    private final RandomGenerator rng;
    private final Factor guessRoot;
    private final Factor noiseRoot;
    private final double stepSize;
    private final int samples;
    private final int dimension;
    private final Parameters current;
    private final Damper meanDamper;
    private final Damper scaleDamper;
    private final Damper rowDamper;
    private int steps;
    private boolean hasMoved;

    /** @param samples pairs of draws for each step */
    public ElboAscent(
            ThreadDensity density,
            Gaussian guess,
            boolean fullRank,
            double stepSize,
            int samples,
            RandomGenerator rng) {
        this.density = density;
        this.rng = rng;
        this.stepSize = stepSize;
        this.samples = samples;
        dimension = guess.mean().length;
        guessRoot = guess.factor();
        noiseRoot = fullRank ? guessRoot : Triangle.ofDiagonal(conditionalScales(guess));
        current = new Parameters(guess.mean(), fullRank);
        meanDamper = new Damper(dimension);
        scaleDamper = new Damper(dimension);
        rowDamper = new Damper(dimension);
    }

    /** Those of the best mean field for {@code guess}, to about a tenth. */
    private double[] conditionalScales(Gaussian guess) {
        double[] scales = new double[dimension];
        for (int draw = 0; draw < SCALE_DRAWS; draw++) {
            double[] score = guess.noise(rng);
            guess.factor().solveTransposed(score);
            for (int i = 0; i < dimension; i++) {
                scales[i] += score[i] * score[i];
            }
        }
        Arrays.setAll(scales, i -> Math.sqrt(SCALE_DRAWS / scales[i]));
        return scales;
    }

    /** Takes {@code count} steps, and returns their average. */
    public Gaussian advance(int count) {
        Parameters average = new Parameters(new double[dimension], current.isFullRank);
        for (int step = 0; step < count; step++) {
            steps++;
            double rate = stepSize / Math.sqrt(steps) / samples;
            for (int sample = 0; sample < samples; sample++) {
                follow(Gaussian.noise(dimension, rng), rate);
            }
            average.add(1.0 / count, current);
        }
        return new Gaussian(average.mean, noiseRoot.times(average.triangle()));
    }

    /** Whether the target has had a finite gradient at any pair of draws. */
    public boolean hasMoved() {
        return hasMoved;
    }

    /** An estimate from mirrored pairs of draws. With one seed, those of two approximations share most of their error. */
    public static double elbo(Gaussian approximation, ThreadDensity density, int draws, long seed) {
        RandomGenerator rng = Streams.of(seed, 0);
        Elbo elbo = new Elbo(approximation, density);
        for (int draw = 0; draw < draws; draw += 2) {
            double[] noise = approximation.noise(rng);
            double[] mirrored = noise.clone();
            Vectors.scale(mirrored, -1);
            elbo.add(noise);
            elbo.add(mirrored);
        }
        return elbo.value();
    }

    private void follow(double[] noise, double rate) {
        Triangle triangle = current.triangle();
        double[] offset = noise.clone();
        noiseRoot.times(triangle).multiply(offset);
        double[] ahead = current.mean.clone();
        Vectors.addScaled(ahead, 1, offset);
        Iterate one = Iterate.at(ahead, density);
        Iterate other = Iterate.at(Vectors.difference(current.mean, offset), density);

        double[] even = one.gradient().clone();
        Vectors.addScaled(even, 1, other.gradient());
        Vectors.scale(even, 0.5);
        double[] odd = Vectors.difference(one.gradient(), even);
        Factor meanRoot = current.isFullRank ? guessRoot.times(triangle) : triangle.times(guessRoot);
        meanRoot.multiplyTransposed(even);
        noiseRoot.multiplyTransposed(odd);
        double[] score = noise.clone();
        triangle.solveTransposed(score);
        Vectors.addScaled(odd, 1, score);
        if (!one.isFinite() || !other.isFinite() || !Vectors.isFinite(even) || !Vectors.isFinite(odd)) {
            return;
        }
        hasMoved = true;

        // The noise of a row grows with its length, and makes it unstable if its rate times that passes 2.
        double rowRate = Math.min(rate * Math.min(1, (double) SHORT_ROW / dimension), 0.5 / dimension);
        for (int i = 0; i < dimension; i++) {
            double scale = triangle.diagonal()[i];
            even[i] = meanDamper.damp(i, even[i]);
            current.logDiagonal[i] += rate * scaleDamper.damp(i, scale * odd[i] * noise[i]);
            if (current.isFullRank) {
                Vectors.addScaled(current.below[i], rowRate * scale * rowDamper.damp(i, scale * odd[i]), noise);
            }
        }
        meanRoot.multiply(even);
        Vectors.addScaled(current.mean, rate, even);
    }

    /** The mean and L. */
    private static final class Parameters {
        final boolean isFullRank;
        final double[] mean;
        final double[] logDiagonal;
        final double[][] below;

        Parameters(double[] mean, boolean isFullRank) {
            int dimension = mean.length;
            this.isFullRank = isFullRank;
            this.mean = mean;
            logDiagonal = new double[dimension];
            below = new double[dimension][];
            Arrays.setAll(below, i -> new double[isFullRank ? i : 0]);
        }

        void add(double weight, Parameters other) {
            Vectors.addScaled(mean, weight, other.mean);
            Vectors.addScaled(logDiagonal, weight, other.logDiagonal);
            for (int i = 0; isFullRank && i < below.length; i++) {
                Vectors.addScaled(below[i], weight, other.below[i]);
            }
        }

        Triangle triangle() {
            double[] diagonal = new double[logDiagonal.length];
            for (int i = 0; i < diagonal.length; i++) {
                diagonal[i] = Math.exp(logDiagonal[i]);
            }
            return new Triangle(diagonal, below);
        }
    }

    /**
     * Divides each gradient by 1 plus the size of those before it. Counting the gradient itself would move the optimum,
     * since gradients are skewed. Only the wildest are cut short.
     */
    private static final class Damper {
        private static final double MEMORY = 0.9;
        private static final double WILDEST = 8;

        private final double[] meanSquares;

        Damper(int dimension) {
            meanSquares = Vectors.filled(dimension, Double.NaN);
        }

        double damp(int i, double gradient) {
            double before = Double.isNaN(meanSquares[i]) ? gradient * gradient : meanSquares[i];
            double size = 1 + Math.sqrt(before);
            double tamed = Math.max(-WILDEST * size, Math.min(WILDEST * size, gradient));
            meanSquares[i] = MEMORY * before + (1 - MEMORY) * tamed * tamed;
            return tamed / size;
        }
    }
}
