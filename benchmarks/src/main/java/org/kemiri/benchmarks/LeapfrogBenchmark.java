package org.kemiri.benchmarks;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.kemiri.LogDensity;
import org.kemiri.sampler.MetricKind;
import org.kemiri.sampler.internal.hamiltonian.DenseMetric;
import org.kemiri.sampler.internal.hamiltonian.Dynamics;
import org.kemiri.sampler.internal.hamiltonian.LowRankMetric;
import org.kemiri.sampler.internal.hamiltonian.Point;
import org.kemiri.sampler.parts.Metric;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** One leapfrog step in 100 dimensions, on a density that costs next to nothing. */
@SuppressWarnings("NullAway.Init")
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class LeapfrogBenchmark extends Timed {
    private static final int DIMENSION = 100;
    private static final int RANK = 8;

    @Param({"DIAGONAL", "LOW_RANK", "DENSE"})
    public MetricKind metric;

    private final Point from = new Point(DIMENSION);
    private final Point to = new Point(DIMENSION);
    private Dynamics dynamics;

    @Setup
    public void setUp() {
        LogDensity normal = (position, gradient) -> {
            for (int i = 0; i < DIMENSION; i++) {
                gradient[i] = -position[i];
            }
            return -0.5 * position[0] * position[0];
        };
        dynamics = new Dynamics(normal, inverseMetric(), new SplittableRandom(1));
        Arrays.setAll(from.position, i -> Math.sin(i + 1));
        dynamics.evaluate(from);
        dynamics.drawMomentum(from);
    }

    private Metric inverseMetric() {
        double[] scales =
                IntStream.range(0, DIMENSION).mapToDouble(i -> 1 + 0.01 * i).toArray();
        double[][] cosines = new double[RANK][DIMENSION];
        for (int k = 0; k < RANK; k++) {
            int waves = k + 1;
            Arrays.setAll(
                    cosines[k], i -> Math.sqrt(2.0 / DIMENSION) * Math.cos(Math.PI * waves * (i + 0.5) / DIMENSION));
        }
        LowRankMetric lowRank = new LowRankMetric(
                scales, cosines, IntStream.range(2, RANK + 2).asDoubleStream().toArray());
        return switch (metric) {
            case LOW_RANK -> lowRank;
            case DENSE -> DenseMetric.of(lowRank.covariance());
            default -> LowRankMetric.ofVariances(scales);
        };
    }

    @Benchmark
    public double step() {
        dynamics.step(from, to, 0.1);
        return to.energy();
    }
}
