package org.kemiri.benchmarks;

import java.util.Arrays;
import org.kemiri.LogDensity;
import org.kemiri.Posterior;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** One gradient, through the call that the sampler makes. */
@SuppressWarnings("NullAway.Init")
public class GradientBenchmark extends Timed {
    @Param
    public Workload workload;

    private LogDensity density;
    private double[] position;
    private double[] gradient;

    @Setup
    public void setUp() {
        Posterior posterior = workload.posterior();
        density = posterior.newDensity();
        position = new double[posterior.dimension()];
        gradient = new double[position.length];
        Arrays.setAll(position, i -> 0.3 * Math.sin(i + 1));
        if (!Double.isFinite(gradient())) {
            throw new IllegalStateException(workload + " would time a rejection: " + posterior.explain(position));
        }
    }

    @Benchmark
    public double gradient() {
        return density.evaluate(position, gradient);
    }
}
