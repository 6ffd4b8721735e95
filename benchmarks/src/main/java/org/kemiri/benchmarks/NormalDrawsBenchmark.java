package org.kemiri.benchmarks;

import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;
import org.kemiri.sampler.internal.hamiltonian.Ziggurat;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;

/** The noise for a small model's velocities, from the sampler's own ziggurat and from Commons RNG's. */
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(NormalDrawsBenchmark.ROWS * NormalDrawsBenchmark.DIMENSION)
public class NormalDrawsBenchmark extends Timed {
    static final int ROWS = 32;
    static final int DIMENSION = 4;

    private final SplittableRandom rng = new SplittableRandom(1);
    private final ZigguratSampler.NormalizedGaussian library = ZigguratSampler.NormalizedGaussian.of(rng::nextLong);
    private final double[][] rows = new double[ROWS][DIMENSION];
    private final double[] squares = new double[ROWS];

    @Benchmark
    public double[] own() {
        Ziggurat.fill(rng, rows, squares);
        return squares;
    }

    @Benchmark
    public double[] commons() {
        for (int row = 0; row < ROWS; row++) {
            double[] draws = rows[row];
            double sum = 0;
            for (int i = 0; i < draws.length; i++) {
                draws[i] = library.sample();
                sum += draws[i] * draws[i];
            }
            squares[row] = sum;
        }
        return squares;
    }
}
