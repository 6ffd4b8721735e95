package org.kemiri.sampler.internal.diagnose;

import static org.kemiri.util.internal.Decimals.fixed;

import java.util.Arrays;
import org.apache.commons.math3.transform.DftNormalization;
import org.apache.commons.math3.transform.FastFourierTransformer;
import org.apache.commons.math3.transform.TransformType;
import org.kemiri.sampler.internal.Vectors;

/** Half-chains of one quantity, centred, with their R-hat and effective sample size. Reusable. */
public final class SplitChains {
    /** Good chains need a handful of lags. Past this many, one Fourier transform is cheaper than going on. */
    private static final int DIRECT_LAGS = 200;

    /** One pass finds this many lags, in the time that a single sum would spend waiting on its additions. */
    private static final int LAGS_PER_PASS = 4;

    private final int drawsPerChain;
    private final int length;
    /** Each ends in zeros, for a pass to run into. */
    private final double[][] halves;

    private final double[] means;
    private boolean varies;

    /** The sums of lagged products, for the lags before {@code knownLags}. */
    private double[] products = new double[DIRECT_LAGS];

    private int knownLags;

    public SplitChains(int chains, int drawsPerChain) {
        this.drawsPerChain = drawsPerChain;
        length = drawsPerChain / 2;
        halves = new double[2 * chains][length + LAGS_PER_PASS];
        means = new double[2 * chains];
    }

    /** Takes draws chain after chain. A chain of odd length loses its middle draw. */
    public SplitChains load(double[] draws) {
        for (int half = 0; half < halves.length; half++) {
            System.arraycopy(draws, start(half), halves[half], 0, length);
        }
        return centre();
    }

    /** Takes whether each draw is at most {@code threshold}. */
    public SplitChains loadBelow(double[] draws, double threshold) {
        for (int half = 0; half < halves.length; half++) {
            double[] flags = halves[half];
            for (int i = 0, start = start(half); i < length; i++) {
                flags[i] = draws[start + i] <= threshold ? 1 : 0;
            }
        }
        return centre();
    }

    private int start(int half) {
        return half / 2 * drawsPerChain + half % 2 * (drawsPerChain - length);
    }

    private SplitChains centre() {
        varies = false;
        knownLags = 0;
        for (int half = 0; half < halves.length && !varies; half++) {
            for (int i = 0; i < length && !varies; i++) {
                varies = halves[half][i] != halves[0][0];
            }
        }
        for (int half = 0; half < halves.length; half++) {
            means[half] = centre(halves[half], length);
        }
        return this;
    }

    private static double centre(double[] draws, int length) {
        double mean = Vectors.mean(draws, 0, length);
        for (int i = 0; i < length; i++) {
            draws[i] -= mean;
        }
        return mean;
    }

    public double rhat() {
        double within = autocovariance(0);
        double between = Vectors.variance(means, 0, means.length);
        return varies && length > 1 ? Math.sqrt((within + between) / within * (length - 1) / length) : Double.NaN;
    }

    /** By Geyer's initial monotone sequence, and at most n log10(n) for n draws. */
    public double ess() {
        double biased = autocovariance(0);
        double within = biased * length / (length - 1);
        double pooled = biased + Vectors.variance(means, 0, means.length);
        if (!varies || length < 3 || !(pooled > 0 && pooled < Double.POSITIVE_INFINITY)) {
            return Double.NaN;
        }
        double even = 1;
        double pair = even + 1 - (within - autocovariance(1)) / pooled;
        double smallestPair = Double.POSITIVE_INFINITY;
        double sum = 0;
        int lag = 0;
        while (lag < length - 5 && pair > 0) {
            smallestPair = Math.min(smallestPair, pair);
            sum += smallestPair;
            lag += 2;
            even = 1 - (within - autocovariance(lag)) / pooled;
            pair = even + 1 - (within - autocovariance(lag + 1)) / pooled;
        }
        double time = lag == 0 ? 2 : 2 * sum - 1 + (even > 0 || pair >= 0 ? even : 0);
        double draws = (double) halves.length * length;
        return draws / Math.max(time, 1 / Math.log10(draws));
    }

    /** The mean over the halves. */
    private double autocovariance(int lag) {
        for (; knownLags <= lag && knownLags < DIRECT_LAGS; knownLags += LAGS_PER_PASS) {
            Arrays.fill(products, knownLags, knownLags + LAGS_PER_PASS, 0);
            for (double[] half : halves) {
                addProducts(half, knownLags);
            }
        }
        if (knownLags <= lag) {
            products = allLaggedProducts();
            knownLags = products.length;
        }
        return products[lag] / halves.length / length;
    }

    private void addProducts(double[] half, int lag) {
        double first = 0, second = 0, third = 0, fourth = 0;
        for (int i = lag; i < length; i++) {
            double earlier = half[i - lag];
            first += earlier * half[i];
            second += earlier * half[i + 1];
            third += earlier * half[i + 2];
            fourth += earlier * half[i + 3];
        }
        products[lag] += first;
        products[lag + 1] += second;
        products[lag + 2] += third;
        products[lag + 3] += fourth;
    }

    private double[] allLaggedProducts() {
        int padded = 4 * Integer.highestOneBit(length - 1);
        double[][] power = new double[2][padded];
        for (double[] half : halves) {
            double[][] spectrum = {Arrays.copyOf(half, padded), new double[padded]};
            FastFourierTransformer.transformInPlace(spectrum, DftNormalization.STANDARD, TransformType.FORWARD);
            for (int i = 0; i < padded; i++) {
                power[0][i] += spectrum[0][i] * spectrum[0][i] + spectrum[1][i] * spectrum[1][i];
            }
        }
        FastFourierTransformer.transformInPlace(power, DftNormalization.STANDARD, TransformType.INVERSE);
        return power[0];
    }

    /** Chains that never move give an R-hat of any size, whose digits are only rounding. */
    public static String formatRhat(double value) {
        return value > 1000 ? ">1000" : fixed(value, 3);
    }
}
